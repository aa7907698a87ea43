# shellcheck shell=bash
# Format checks, static analysis and type checks.

# lint [PATH]...: everything, or only what is under the given paths.
lint() {
    local file formatted=() compiled=() scripts=() typed=() shell=()
    while IFS= read -r file; do
        [[ -f $file ]] || continue
        case $file in
        *.h | *.hpp) formatted+=("$file") ;;
        *.c | *.cpp) formatted+=("$file") compiled+=("$file") ;;
        tests/e2e/*.py) scripts+=("$file") ;;
        *.py) scripts+=("$file") typed+=("$file") ;;
        *.sh | run | .ci/run | deploy/debian/p*) shell+=("$file") ;;
        esac
    done < <(git ls-files --cached --others --exclude-standard -- "$@")

    say "Linting"
    ((!${#formatted[@]})) || clang-format --dry-run --Werror "${formatted[@]}"
    ((!${#shell[@]})) || shellcheck --external-sources "${shell[@]}"
    ((!${#scripts[@]})) || "$PYTHON" -m flake8 "${scripts[@]}"
    ((!${#typed[@]})) || MYPYPATH=tests "$PYTHON" -m mypy --strict --ignore-missing-imports \
        --allow-untyped-decorators --cache-dir "$BUILD/mypy" "${typed[@]}"
    # One file a process: clang-tidy 14 carries its va_list state from one file to the next.
    ((!${#compiled[@]})) || printf '%s\0' "${compiled[@]}" |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy -p "$BUILD" --quiet 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
    say "Lint is clean"
}
