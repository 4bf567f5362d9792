// Work that runs on one of Node's background threads.
#pragma once

#include <napi.h>

#include <utility>

namespace warpsheet::binding {

// `work` must own all that it touches. Back on the main thread, `answer` gives the promise its value.
template <class Work, class Answer>
Napi::Promise inBackground(Napi::Env env, Work work, Answer answer) {
  class Worker final : public Napi::AsyncWorker {
   public:
    Worker(Napi::Promise::Deferred deferred, Work work, Answer answer)
        : AsyncWorker(deferred.Env()), deferred_(deferred), work_(std::move(work)), answer_(std::move(answer)) {}

   private:
    void Execute() override { work_(); }
    void OnOK() override { deferred_.Resolve(answer_(Env())); }
    void OnError(const Napi::Error& error) override { deferred_.Reject(error.Value()); }

    Napi::Promise::Deferred deferred_;
    Work work_;
    Answer answer_;
  };

  const auto deferred = Napi::Promise::Deferred::New(env);
  // A worker deletes itself.
  (new Worker(deferred, std::move(work), std::move(answer)))->Queue();
  return deferred.Promise();  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
}

}  // namespace warpsheet::binding
