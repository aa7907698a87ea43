#include "common/fields/suggestion.h"

#include <stdio.h>
#include <string.h>

#include "common/text.h"

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    int distance = text_edit_distance(suggestion->word, candidate);
    /* Leaving the unit off a key is the commonest slip, and many edits away. */
    bool shortened = suggestion->word[0] && text_starts_with(candidate, suggestion->word);
    if (shortened && distance > 1)
        distance = 1;
    bool near = distance <= 1 + (int)strlen(suggestion->word) / 3;
    if (near && (!suggestion->nearest || distance < suggestion->distance))
        *suggestion = (Suggestion){suggestion->word, candidate, distance};
}

KeyText suggestion_text(const Suggestion *suggestion) {
    KeyText result = {""};
    if (suggestion->nearest)
        snprintf(result.text, sizeof result.text, "; did you mean \"%s\"?", suggestion->nearest);
    return result;
}
