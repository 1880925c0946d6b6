#include "lexdrift/measure/measures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

#include "support/vectors.hpp"

namespace lexdrift::measure {
namespace {

TEST(Dynamism, GivesTheTenPublishedValues) {
  const char* data = std::getenv("LEXDRIFT_DATA");
  if (data == nullptr) GTEST_SKIP() << "LEXDRIFT_DATA is not set";
  std::ifstream table(std::string(data) + "/eval/cech2018_ccs.tsv");
  std::string line;
  std::getline(table, line);
  int lemmas = 0;
  for (; std::getline(table, line); ++lemmas) {
    std::istringstream fields(line.substr(line.find('\t')));
    const std::vector<float> row{std::istream_iterator<float>(fields), {}};
    ASSERT_EQ(row.size(), 20U);
    Dynamism dynamism(1);
    for (const float ccs : std::span(row).first(19)) dynamism.add_slice({ccs});
    EXPECT_NEAR(dynamism.values()[0], row.back(), 1e-5) << line;
  }
  EXPECT_EQ(lemmas, 10);
}

TEST(Dynamism, IsMissingIfAnySliceLacksTheWord) {
  Dynamism dynamism(4);
  dynamism.add_slice({0.5F, NAN, 0.5F, 0.5F});
  dynamism.add_slice({0.25F, 0.5F, NAN, 0.5F});
  dynamism.add_slice({0.75F, 0.5F, 0.5F, NAN});
  const std::vector<float> values = dynamism.values();
  EXPECT_EQ(values[0], 0.75F);
  EXPECT_TRUE(std::isnan(values[1]) && std::isnan(values[2]) && std::isnan(values[3]));
}

TEST(Typicality, FollowsItsFormulaWithCountsPast32Bits) {
  const std::uint64_t big = 1ULL << 40;
  const std::vector<std::uint64_t> slice{2 * big, 2 * big, 0};
  const std::vector<std::uint64_t> corpus{2 * big, 12 * big, 2 * big};
  const std::vector<float> values = typicality(slice, corpus);
  EXPECT_FLOAT_EQ(values[0], 1);
  EXPECT_NEAR(values[1], 0.5 * std::log2(0.5 / 0.75), 1e-7);
  EXPECT_EQ(values[2], 0);
}

TEST(Distance, IsZeroForAVectorThatDidNotMove) {
  const Matrix vectors = testing::random_vectors(50, 37, 1);
  for (std::size_t i = 0; i < vectors.rows(); ++i) {
    EXPECT_EQ(distance(vectors.row(i), vectors.row(i)), 0);
  }
  EXPECT_NEAR(distance(vectors.row(0), vectors.row(1)),
              1 - testing::plain_cosine(vectors.row(0), vectors.row(1)), 1e-12);
}

}  // namespace
}  // namespace lexdrift::measure
