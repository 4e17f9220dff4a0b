// The libraries that a study builds from users' sources.
#pragma once

#include "drivers/peers/peer.hpp"
#include "drivers/support/json.hpp"
#include "validate/user_problem.hpp"

namespace hotloop {

// What a user's own kernel has where ours have a variant.
inline constexpr const char* kSourceVariant = "source";

// A kernel's library has hotloop_call. A variant's has functions of hotloop.h, or LAPACK's names.
// With `is_marked`, each of those first calls its hotloop_mark, at which a tracer can stop.
Peer load_user_code(const std::string& name, const std::string& file, bool is_marked = false);

// A solve is validated after a factorization, and gets ours if the variant has none.
Peer with_our_factors(Peer variant);

// A toolchain's flags may leave out a function that the source has without them.
void require_offer(const Contender& contender, const Configuration& configuration);

// Pairs of a kernel and a precision.
Json offers_of(const Contender& contender);

void from_json(const Json& json, UserArgument& argument);
void from_json(const Json& json, UserProblem& problem);

}  // namespace hotloop
