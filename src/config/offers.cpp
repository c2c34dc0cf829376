#include "config/offers.hpp"

#include "cvars/script.hpp"

namespace strafelab {

Tuning with_offer(Tuning tuning, const Sign& sign) {
    const Cvars table = cvars_of(tuning);
    for (const Words& words : statements_of(sign.offer)) {
        require_usage(words, "CVAR VALUE");
        const Cvar& cvar = require_cvar(table, words[0]);
        cvar.set(cvar.parse(words[1]));
    }
    return tuning;
}

Tuning without_offer(Tuning tuning, const Sign& sign, Tuning before) {
    const Cvars table = cvars_of(tuning);
    const Cvars earlier = cvars_of(before);
    const bool was_taken = with_offer(before, sign) == before;
    for (const Words& words : statements_of(sign.offer)) {
        const Cvar& cvar = require_cvar(table, words[0]);
        const float value = require_cvar(earlier, words[0]).get();
        cvar.set(was_taken && cvar.is_switch() ? 1.0F - value : value);
    }
    return tuning;
}

}  // namespace strafelab
