/* What the rules say of each gap between characters. The reference is text/boundaries.py. */
#ifndef SPANWISE_RULES_H
#define SPANWISE_RULES_H

#include "common.h"

/* Added to a model's verdict (0 or 1), an action gives 2 or more exactly where there is a cut. */
enum { JOIN, LEAVE, CUT, LOOK };

typedef struct Rules Rules;
extern PyTypeObject RulesType;

/* Fill actions[0] to actions[length]. It needs the GIL, as rare shapes are left to Python. On failure, it
 * returns false with an exception set. */
bool find_actions(const Rules *rules, PyObject *string, uint8_t *actions);

#endif
