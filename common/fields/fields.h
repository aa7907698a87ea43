/* Field tables. One table for a struct gives its defaults, checks, JSON form, binary form, baked
 * image, rules hash and reference page. A new field is one member and one row. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/buffer.h"
#include "common/error.h"

enum { NAME_BYTES = 48 };

typedef enum {
    FIELD_BOOL,     /* bool */
    FIELD_INT,      /* int32_t */
    FIELD_FLOAT,    /* one to four floats */
    FIELD_RANGE,    /* Range; a single number stands for both ends */
    FIELD_COLOR,    /* Color */
    FIELD_TEXT,     /* char[] */
    FIELD_ENUM,     /* int32_t, an index into .names */
    FIELD_FLAGS,    /* uint32_t, one bit for each of .names */
    FIELD_REF,      /* Ref to an asset of .kind */
    FIELD_STRUCT,   /* a struct of .schema, in place */
    FIELD_OPTIONAL, /* a pointer to a struct of .schema, or NULL */
    FIELD_ARRAY,    /* a fixed array of .item */
    FIELD_LIST,     /* LIST() of .item */
    FIELD_BYTES,    /* LIST(uint8_t), made by the loader and never written in JSON */
} FieldType;

typedef struct {
    float min, max;
} Range;

/* Linear light. "#rrggbb" in a file is squared on the way in, and the renderer takes the root. */
typedef struct {
    float r, g, b, a;
} Color;

/* An empty name refers to nothing. `target` is set once every asset is loaded. */
typedef struct {
    char name[NAME_BYTES];
    const void *target;
} Ref;

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        int32_t count;                                                                             \
    }
typedef LIST(char) AnyList;

typedef struct Schema Schema;
typedef struct Field Field;

struct Field {
    const char *key;
    size_t offset, size;
    FieldType type;
    const char *about;
    double min, max;   /* of each number, or of a list's length; both zero means any */
    float fallback[4]; /* the default of a number, vector, colour, bool, enum or set of flags */
    const char *fallback_text;
    bool required;
    bool cosmetic;  /* cannot change a race's result, so no rules id or state hash covers it */
    bool overrides; /* a Ref that stands in for another, so that it matters whatever it names */
    const char *const *names; /* ends with NULL */
    const char *kind;
    const Schema *schema;
    const Field *item;
};

struct Schema {
    const char *name;
    size_t size;
    const Field *fields; /* ends with {0} */
    const char *about;
    bool (*check)(const void *value, Error *err); /* rules that span several fields */
};

#define FIELD_AS(key, Struct, member, ...)                                                         \
    { key, offsetof(Struct, member), sizeof(((Struct *)0)->member), __VA_ARGS__ }
#define FIELD(Struct, member, ...) FIELD_AS(#member, Struct, member, __VA_ARGS__)
#define ITEM(Type, field_type, ...)                                                                \
    (&(const Field){"", 0, sizeof(Type), field_type, "", __VA_ARGS__})
#define ITEM_STRUCT(Type, item_schema) ITEM(Type, FIELD_STRUCT, .schema = &(item_schema))
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Where in a nested value the work is, kept on the stack and spelled out only for an error. */
typedef struct KeyPath {
    const struct KeyPath *parent;
    const char *key; /* NULL for an element of a list */
    int index;
} KeyPath;

typedef struct {
    char text[256];
} KeyText;

/* Such as "wheels[2].radius". */
KeyText key_path_text(const KeyPath *path);

const Field *schema_find(const Schema *schema, const char *key);
void fields_set_defaults(const Schema *schema, void *value);
void field_set_default(const Field *field, void *slot);

bool field_is_leaf(const Field *field);

/* What a file must hold for this field, as in "a number from 0 to 1". */
void field_describe(const Field *field, Buffer *out);

/* The struct that a FIELD_STRUCT or FIELD_OPTIONAL holds, or NULL. */
void *field_struct(const Field *field, const void *slot);
/* The elements of a FIELD_LIST or FIELD_ARRAY. */
AnyList field_elements(const Field *field, const void *slot);

bool field_check_leaf(const Field *field, const void *slot, const KeyPath *path, Error *err);
bool field_check_length(const Field *field, size_t length, const KeyPath *path, Error *err);
bool schema_check_rules(const Schema *schema, const void *value, const KeyPath *path, Error *err);
bool field_check(const Field *field, const void *slot, const KeyPath *path, Error *err);
bool fields_check(const Schema *schema, const void *value, Error *err);

typedef struct {
    bool (*visit)(void *context, const Field *field, Ref *ref, const KeyPath *path, Error *err);
    void *context;
    bool skip_cosmetic;
} RefVisitor;

/* Visits every Ref that has a name, and stops at the first failure. */
bool field_visit_refs(const Field *field, void *slot, const KeyPath *path,
                      const RefVisitor *visitor, Error *err);
bool fields_visit_refs(const Schema *schema, void *value, const RefVisitor *visitor, Error *err);
