#include "common/cli.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "common/text.h"

enum { MAX_OPTIONS = 48, FIRST_LONG_ONLY_CODE = 256, CODE_VERSION = 1000, CODE_WORD = 1 };

void cli_usage_error(const char *program, const char *format, ...) {
    Error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.message, sizeof problem.message, format, arguments);
    va_end(arguments);
    text_make_printable(problem.message);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", program, problem.message, program);
    exit(EXIT_USAGE);
}

int cli_fail(const char *program, bool json, const Error *err) {
    fprintf(stderr, "%s: %s\n", program, err->message);
    if (json) {
        AUTO_JSON json_t *report = json_pack("{ss ss}", "error", "failed", "message", err->message);
        json_print(report);
    }
    return EXIT_FAILURE;
}

static void print_option(const CliOption *option) {
    AUTO(buffer_free) Buffer form = {0};
    if (option->letter)
        buffer_printf(&form, "-%c, ", option->letter);
    buffer_printf(&form, "--%s %s", option->name, option->value_name ? option->value_name : "");
    printf("  %-26s %s\n", form.data, option->help);
}

static _Noreturn void print_help(const CliDef *def) {
    printf("%s\nOptions:\n", def->usage);
    for (const CliOption *option = def->options; option->name; option++)
        print_option(option);
    print_option(&(CliOption){"help", NULL, "show this help", .letter = 'h'});
    print_option(&(CliOption){"version", NULL, "show the version"});
    printf("\nExamples:\n%s", def->examples);
    exit(EXIT_SUCCESS);
}

static void add_word(const char *program, CliWords *words, const char *word) {
    if (words->count == CLI_MAX_WORDS)
        cli_usage_error(program, "more than %d arguments of one kind", CLI_MAX_WORDS);
    words->items[words->count++] = word;
}

static void store_number(const char *program, const CliOption *option, const char *value) {
    char *end = NULL;
    double number = strtod(value, &end);
    bool parsed = option->integer ? text_to_integer(value, option->integer) : *value && !*end;
    if (!parsed || !(number >= option->min && number <= option->max))
        cli_usage_error(program, "--%s is '%s', expected a %snumber from %.15g to %.15g",
                        option->name, value, option->integer ? "whole " : "", option->min,
                        option->max);
    if (option->number)
        *option->number = number;
}

static void store(const char *program, const CliOption *option, const char *value) {
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = value;
    else if (option->list)
        add_word(program, option->list, value);
    else
        store_number(program, option, value);
}

typedef struct {
    struct option longs[MAX_OPTIONS + 3];
    char letters[2 * MAX_OPTIONS + 4];
} GetoptTables;

static GetoptTables make_getopt_tables(const CliOption *options) {
    /* "-" returns plain words in order; ":" tells a missing value from an unknown option. */
    GetoptTables tables = {.letters = "-:h"};
    char *letter = tables.letters + strlen(tables.letters);
    int count = 0;
    for (; options[count].name; count++) {
        assert(count < MAX_OPTIONS);
        const CliOption *option = &options[count];
        tables.longs[count] = (struct option){
            .name = option->name,
            .has_arg = option->flag ? no_argument : required_argument,
            .val = option->letter ? option->letter : FIRST_LONG_ONLY_CODE + count,
        };
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && !option->flag)
            *letter++ = ':';
    }
    tables.longs[count] = (struct option){.name = "help", .val = 'h'};
    tables.longs[count + 1] = (struct option){.name = "version", .val = CODE_VERSION};
    return tables;
}

CliWords cli_parse(const CliDef *def, int argc, char **argv) {
    GetoptTables tables = make_getopt_tables(def->options);
    CliWords words = {0};
    for (;;) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, tables.letters, tables.longs, NULL);
        if (code == -1)
            break;
        if (code == 'h')
            print_help(def);
        if (code == CODE_VERSION) {
            printf("%s %s\n", def->program, KERBSIDE_VERSION);
            exit(EXIT_SUCCESS);
        }
        if (code == ':')
            cli_usage_error(def->program, "%s needs a value", argument);
        if (code == '?')
            cli_usage_error(def->program, "unknown option %s", argument);
        if (code == CODE_WORD)
            add_word(def->program, &words, optarg);
        for (int i = 0; def->options[i].name; i++)
            if (tables.longs[i].val == code)
                store(def->program, &def->options[i], optarg);
    }
    for (; optind < argc; optind++)
        add_word(def->program, &words, argv[optind]);
    return words;
}
