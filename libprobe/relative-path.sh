#!/bin/sh
# Usage: relative-path.sh FROM TO
# Prints the path from one absolute folder to another. Neither need exist.
set -eu

tidy() {
    printf '%s/\n' "$1" | sed -e 's|//*|/|g' -e ':again' -e 's|/\./|/|' -e 't again'
}

from=$(tidy "$1")
to=$(tidy "$2")
up=
while [ "$from" != / ] && [ "${to#"$from"}" = "$to" ]; do
    from=${from%/*/}/
    up=../$up
done
path=$up${to#"$from"}
path=${path%/}
printf '%s\n' "${path:-.}"
