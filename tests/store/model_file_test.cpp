#include "lexdrift/store/model_file.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <iterator>

#include "lexdrift/base/error.hpp"
#include "lexdrift/store/folder.hpp"
#include "support/shared_folder.hpp"
#include "support/vectors.hpp"
#include "support/world.hpp"

namespace lexdrift::store {
namespace {

namespace fs = std::filesystem;
using testing::SharedFolder;

// The words are 0, step, 2 * step and so on.
Embeddings model_of(std::size_t words, WordId step, std::size_t dim, std::size_t positions) {
  Embeddings model{.positions = positions, .input = testing::random_vectors(words, dim, words)};
  if (positions != 0) model.output = testing::random_vectors(words * positions, dim, dim);
  for (WordId i = 0; i < words; ++i) model.words.push_back(i * step);
  return model;
}

bool same(const Matrix& a, const Matrix& b) {
  return a.rows() == b.rows() && a.columns() == b.columns() &&
         std::equal(a.data(), a.data() + a.rows() * a.stride(), b.data());
}

bool same(const Embeddings& a, const Embeddings& b) {
  return a.words == b.words && a.positions == b.positions && same(a.input, b.input) &&
         same(a.output, b.output);
}

TEST(RanksModelFile, GivesBackWhatWasWritten) {
  const SharedFolder folder(testing::world());
  const fs::path path = folder.path() / "new" / "model.h5";
  const Notes notes{{"epochs", "15"}, {"loss", "0.25"}, {"empty", ""}, {"name", "žluť 007"}};
  // Each replaces the one before. With one word or none, some ranks have nothing to write.
  for (const Embeddings& model : {model_of(1000, 1, 33, 10), model_of(300, 3, 7, 1),
                                  model_of(1, 1, 16, 0), model_of(0, 1, 5, 1)}) {
    write_model(testing::world(), path, model, 1000, notes);
    EXPECT_TRUE(same(read_model(path), model));
    EXPECT_TRUE(same(read_model_input(path).input, model.input));
    EXPECT_EQ(read_notes(path), notes);
    EXPECT_FALSE(fs::exists(partial_name(path)));
    testing::world().barrier();
  }
}

TEST(ModelFile, AbsentWordsTakeLittleRoom) {
  const SharedFolder folder;
  write_model({}, folder.path() / "m.h5", model_of(2000, 5, 100, 1), 10'000, {});
  EXPECT_LT(fs::file_size(folder.path() / "m.h5"), 2000U * 100 * 2 * sizeof(float) * 11 / 10);
}

TEST(ModelFile, ReadsSingleWords) {
  const SharedFolder folder;
  const Embeddings model = model_of(20, 2, 9, 4);
  write_model({}, folder.path() / "m.h5", model, 40, {});
  const ModelFile file(folder.path() / "m.h5");
  EXPECT_EQ(file.row_of(13), std::nullopt);
  ASSERT_EQ(file.row_of(14), 7U);
  EXPECT_TRUE(std::ranges::equal(file.input(7, 1).row(0), model.input.row(7)));
  EXPECT_TRUE(std::ranges::equal(file.output(7, 1).row(3), model.output.row(7 * 4 + 3)));
}

void expect_same_or_refused(const fs::path& path, const std::string& bytes, const Embeddings& model,
                            const Notes& notes, int& refused) {
  std::ofstream(path, std::ios::binary) << bytes;
  try {
    EXPECT_TRUE(same(read_model(path), model));
    EXPECT_EQ(read_notes(path), notes);
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find(path.string()), std::string::npos);
    ++refused;
  }
}

TEST(ModelFile, DamageNeverGivesOtherNumbers) {
  const SharedFolder folder;
  const Embeddings model = model_of(100, 2, 20, 2);
  const Notes notes{{"loss", "0.5"}};
  write_model({}, folder.path() / "good.h5", model, 200, notes);
  std::ifstream good(folder.path() / "good.h5", std::ios::binary);
  const std::string whole(std::istreambuf_iterator<char>(good), {});
  int tried = 0;
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); at += 101) {
    std::string flipped = whole;
    flipped[at] ^= 4;
    std::string zeroed = whole;
    std::fill_n(&zeroed[at], std::min<std::size_t>(4096, whole.size() - at), 0);
    for (const std::string& bytes : {flipped, zeroed, whole.substr(0, at)}) {
      const fs::path path = folder.path() / (std::to_string(tried++) + ".h5");
      expect_same_or_refused(path, bytes, model, notes, refused);
    }
  }
  EXPECT_GT(refused, tried * 3 / 4);
}

// Makes writes fail as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST(ModelFile, AFailedWriteKeepsTheOldFile) {
  const SharedFolder folder;
  const fs::path path = folder.path() / "m.h5";
  const Embeddings old = model_of(10, 1, 8, 1);
  const Embeddings larger = model_of(500, 2, 50, 2);
  write_model({}, path, old, 1000, {});
  for (const rlim_t bytes : {0, 3000, 50'000, 290'000}) {
    {
      const FileSizeLimit limit(bytes);
      EXPECT_THROW(write_model({}, path, larger, 1000, {}), Error);
    }
    EXPECT_FALSE(fs::exists(partial_name(path)));
    EXPECT_TRUE(same(read_model(path), old));
  }
  write_model({}, path, larger, 1000, {});
  EXPECT_TRUE(same(read_model(path), larger));
}

TEST(Folder, KeepsAwkwardSliceNamesApartAndInside) {
  const Folder folder("run", "abc");
  EXPECT_NE(folder.slice_model("a/b"), folder.slice_model("a_b"));
  EXPECT_NE(folder.slice_model("base"), folder.base_model());
  EXPECT_NE(folder.slice_model("x"), Folder("run", "abd").slice_model("x"));
  EXPECT_EQ(folder.slice_model("../../x").parent_path(), folder.models());
  EXPECT_LT(folder.slice_model(std::string(1000, 'x')).filename().string().size(), 100U);
}

}  // namespace
}  // namespace lexdrift::store
