#include "lexdrift/train/worker.hpp"

#include "train/objective.hpp"

namespace lexdrift::train {

Worker::Worker(const Course& course, Embeddings& model, bool alone)
    : course_(course),
      input_(model.input, 1, alone),
      output_(model.output, model.positions, alone),
      objective_(course.options().model == Model::kStructured
                     ? structured(course, input_, output_)
                     : skip_gram(course, input_, output_)) {}

Worker::~Worker() = default;

Loss Worker::learn(std::uint64_t lesson) {
  const Range blocks = course_.blocks(lesson);
  Random random = course_.random(lesson);
  Loss loss;
  for (std::uint64_t block = blocks.begin; block < blocks.end; ++block) {
    course_.text().read(block, passage_);
    loss += objective_->train(passage_, course_.rate(lesson), random);
  }
  return loss;
}

}  // namespace lexdrift::train
