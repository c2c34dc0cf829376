#!/usr/bin/env bash
# exports.sh LIBRARY
# The .so or .dll exports the header's functions, and nothing else.
set -euo pipefail
header=$(dirname "$0")/../../include/strafelab/strafelab.h

exported() {
    if [[ $1 == *.dll ]]; then
        x86_64-w64-mingw32-objdump -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\t.* //p'
    else
        nm --dynamic --defined-only --format=just-symbols "$1" | sed -E '/^(_end|_edata|__bss_start)$/d'
    fi
}

declared=$(grep -oP '\bstrafelab_\w+(?=\()' "$header" | sort)
found=$(exported "$1" | sort)
if [[ $declared != "$found" ]]; then
    echo 'Only declared, or only exported:'
    printf '%s\n' "$declared" "$found" | sort | uniq -u
    exit 1
fi
