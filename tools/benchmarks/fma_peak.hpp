#pragma once

// Runs nothing but multiply-adds in registers, and returns their floating-point operations.
double spin_multiply_adds();
