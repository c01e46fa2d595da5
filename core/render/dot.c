/* Writes DOT. */
#include "render/dot.h"

#include "model/notation.h"
#include "render/outline.h"

static const char opening[] = "digraph concept_tree {\n"
                              "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#e3f2e1\", "
                              "fontname=\"Helvetica\"];\n";

/* In a quoted label, Graphviz obeys backslashes and entities. */
static void write_quoted(buffer *out, const char *text) {
    buffer_puts(out, "\"");
    for (; *text; text++) {
        buffer_puts(out, strchr("\"\\\n", *text) ? "\\" : "");
        if (*text == '&')
            buffer_puts(out, "&amp;");
        else
            buffer_add(out, *text == '\n' ? "n" : text, 1);
    }
    buffer_puts(out, "\"");
}

/* Node 0 is the root. */
static void write_node(buffer *out, size_t id, size_t parent, const char *label,
                       const char *style) {
    buffer_printf(out, "  n%zu [label=", id);
    write_quoted(out, label);
    buffer_printf(out, "%s];\n", style);
    if (id)
        buffer_printf(out, "  n%zu -> n%zu;\n", parent, id);
}

static void write_subtree(buffer *out, const tree_node *node, size_t parent, size_t *next) {
    size_t id = (*next)++;
    buffer label = {0};
    if (node->step.type)
        notation_write_step(&label, &node->step);
    write_node(out, id, parent, buffer_text(&label),
               node->deleted ? ", class=deleted, fillcolor=gray92, color=gray60, fontcolor=gray45"
                             : "");
    buffer_release(out, &label);
    for (const tree_node *child = node->child; child; child = child->sibling)
        write_subtree(out, child, id, next);
}

void dot_write_tree(buffer *out, const tree *tree) {
    size_t next = 0;
    buffer_printf(out, "%s  rankdir=LR;\n", opening);
    write_subtree(out, &tree->root, 0, &next);
    buffer_puts(out, "}\n");
}

static void write_outline(buffer *out, const ctl_model *model, const outline_node *node,
                          size_t parent, size_t *next) {
    size_t id = (*next)++;
    const char *style = node->role == CTL_ROLE_NOT ? ", fillcolor=\"#fbe6d4\"" : "";
    buffer label = {0};
    outline_write_caption(&label, model, node);
    if (node->role == CTL_ROLE_ANY) {
        buffer_puts(&label, "\n");
        outline_write_verdict(&label, model, node->rule);
        style = ", fillcolor=\"#e0ecfa\"";
    }
    write_node(out, id, parent, buffer_text(&label), style);
    buffer_release(out, &label);
    for (const outline_node *child = node->child; child; child = child->sibling)
        write_outline(out, model, child, id, next);
}

void dot_write_model(buffer *out, const ctl_model *model) {
    enum { MOST_RULES_ABREAST = 8 }; /* more are easier to read one under another */
    size_t next = 0;
    outline_node *root = outline_of_model(model);
    buffer_printf(out, "%s  ordering=out;\n  rankdir=%s;\n", opening,
                  ctl_model_rule_count(model) > MOST_RULES_ABREAST ? "LR" : "TB");
    if (root)
        write_outline(out, model, root, 0, &next);
    out->failed |= !root;
    buffer_puts(out, "}\n");
    free(root);
}
