import type { Child } from "../dom";

export interface View {
  title: string;
  content: Child[];
}
