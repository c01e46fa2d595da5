/* The export forms of the paper's types. In PCRE, @v comes before each character of the residual:
 * it passes over removed characters, and stops at the end. */
#include "paper.h"
#include "template.h"

#define SQL(form) [CTL_SQLITE] = (form), [CTL_POSTGRES] = (form)

static const templates forms[] = {
    [STARTS] =
        {[CTL_PCRE] = "@v@q", SQL("substr(@t, 1, 1) = @q"), [CTL_PYTHON] = "@t.startswith(@q)"},
    [ENDS] = {[CTL_PCRE] = ".*@v@q@g@e",
              [CTL_SQLITE] = "substr(@t, -1) = @q",
              [CTL_POSTGRES] = "right(@t, 1) = @q",
              [CTL_PYTHON] = "@t.endswith(@q)"},
    [HAS] = {[CTL_PCRE] = "((?>.*?@v@q))@r.*@e",
             SQL("length(@t) - length(replace(@t, @q, '')) >= @n"),
             [CTL_PYTHON] = "@t.count(@q) >= @n"},
    [LENGTH] = {[CTL_PCRE] = ".{@n}@e", SQL("length(@t) = @n"), [CTL_PYTHON] = "len(@t) == @n"},
    /* A balanced string splits in one way only into blocks that the count first returns to zero
     * in, so nothing need be tried twice. */
    [EQUAL] = {[CTL_PCRE] =
                   "(?:@v[^01]|(@v0(?:@v[^01]|(?-1))*+@v1)|(@v1(?:@v[^01]|(?-1))*+@v0))*+@g@e",
               SQL("length(replace(@t, '0', '')) = length(replace(@t, '1', ''))"),
               [CTL_PYTHON] = "@t.count('0') == @t.count('1')"},
};

static const templates length_with_gaps = {[CTL_PCRE] = "(?:@v.){@n}@g@e"};

static void write_visible(const ctl_call *call, const ctl_form *form, char letter) {
    (void)letter;
    if (!form->whole)
        call->host->write(call->host, "%s(?!%s)", form->gap, form->end);
}

int write_form(const ctl_call *call, ctl_form *form) {
    kind kind = kind_of(call->state);
    if (form->trim) {
        form->cuts.front = kind == STARTS;
        form->cuts.back = kind == ENDS;
        form->cuts.all = kind == LENGTH || kind == EQUAL;
        if (kind == HAS)
            form->cuts.character = call->args.text;
        return 1;
    }
    if (form->language == CTL_PCRE && call->args.n < (kind == HAS)) {
        call->host->write(call->host, kind == HAS ? "(?:)" : "(?!)");
        return 1;
    }
    bool gaps = form->language == CTL_PCRE && *form->gap;
    return write_template(call, form, kind == LENGTH && gaps ? length_with_gaps : forms[kind],
                          write_visible);
}
