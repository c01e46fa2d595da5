/* The page of a model: its summary, rules, tree and mistakes. */
#include "base/number.h"
#include "base/word.h"
#include "model/notation.h"
#include "render/english.h"
#include "render/html.h"
#include "render/outline.h"
#include "render/pages.h"

enum { RULES_UNFOLDED = 25 }; /* the rest of a longer list, and its tree, start folded */

static void write_label(buffer *out, const ctl_model *model, size_t label) {
    buffer text = {0};
    notation_write_label(&text, model, label);
    html_element(out, "span", "label", &text);
}

static void write_example(buffer *out, ctl_word word) {
    buffer text = {0};
    word_quote(&text, word);
    html_element(out, "code", "sample", &text);
}

static void write_shown(buffer *out, const char *tag, const char *string) {
    buffer text = {0};
    word_show(&text, word_of_string(string));
    html_element(out, tag, NULL, &text);
}

static void write_setting(buffer *out, const char *name, const char *value) {
    if (!*value)
        return;
    buffer_printf(out, "<div><dt>%s</dt>", name);
    write_shown(out, "dd", value);
    buffer_puts(out, "</div>\n");
}

static void write_summary(buffer *out, const ctl_model *model, model_totals totals) {
    buffer_printf(out,
                  "<dl class=\"facts\">\n<div><dt>rules</dt><dd>%zu</dd></div>\n"
                  "<div><dt>conditions</dt><dd>%zu</dd></div>\n"
                  "<div><dt>labels</dt><dd>%zu</dd></div>\n",
                  ctl_model_rule_count(model), totals.conditions, ctl_model_label_count(model));
    if (totals.examples)
        buffer_printf(out, "<div><dt>examples right</dt><dd>%zu of %zu</dd></div>\n",
                      totals.examples - totals.errors, totals.examples);
    write_setting(out, "configuration", model->config);
    write_setting(out, "filter", model->filter);
    write_setting(out, "optimal", model->optimal ? "yes" : "");
    buffer_puts(out, "</dl>\n");
    for (size_t i = 0; i < model->notes.count; i++)
        write_shown(out, "p", model->notes.at[i]);
}

static void write_statement(buffer *out, const ctl_model *model, size_t index) {
    const rule *rule = &model->rules.at[index];
    bool is_default = index == ctl_model_rule_count(model);
    buffer text = {0};
    if (is_default) {
        buffer_puts(out, "<div><p>");
        buffer_puts(out, index ? "Anything else: " : "Anything: ");
    } else {
        buffer_printf(out, "<span class=\"position\">%zu</span><div><p>If it ", index + 1);
        english_path(&text, rule->path);
        html_element(out, "span", "english", &text);
        buffer_puts(out, ": ");
    }
    write_label(out, model, rule->label);
    buffer_puts(out, "</p>");
    if (!is_default) {
        notation_write(&text, rule->path, &model->vocabulary);
        html_element(out, "code", "path", &text);
    }
    buffer_puts(out, "</div>");
}

static void write_evidence(buffer *out, const ctl_model *model, size_t index) {
    const rule *rule = &model->rules.at[index];
    buffer_puts(out, "<div class=\"evidence\"><p class=\"counts\">");
    buffer_count(out, rule->covered, "example");
    if (rule->errors)
        buffer_printf(out, ", %zu wrong", rule->errors);
    if (rule->share_count) {
        buffer_puts(out, ", confidence <b>");
        number_write_percent(out, ctl_model_probability(model, index, rule->label));
        buffer_puts(out, "</b>");
    }
    buffer_puts(out, "</p>");
    for (size_t i = 0; i < rule->sample_count; i++) {
        write_example(out, rule->samples[i]);
        buffer_puts(out, " ");
    }
    buffer_puts(out, "</div>");
}

static bool has_examples(const ctl_model *model) {
    for (size_t i = 0; i < model->rules.count; i++)
        if (model->rules.at[i].sample_count)
            return true;
    return model->mistakes.count;
}

static void write_rules(buffer *out, const ctl_model *model, bool has_counts) {
    size_t count = ctl_model_rule_count(model);
    html_section(out, "Rules", true);
    buffer_puts(out, "<p class=\"soft\">The first rule that fits a string gives its label.");
    if (!has_examples(model))
        buffer_puts(out,
                    " This model holds no examples: <code>ctl show MODEL FILE --as html</code> "
                    "adds those of a file, and lists the mistakes.");
    buffer_puts(out, "</p>\n");
    for (size_t i = 0; i <= count; i++) {
        if (i == RULES_UNFOLDED && i < count)
            buffer_printf(out, "<details><summary>Rules from %zu to %zu</summary>\n", i + 1, count);
        if (i > RULES_UNFOLDED && i == count)
            html_end_section(out);
        buffer_puts(out, "<div class=\"rule\">");
        write_statement(out, model, i);
        if (has_counts)
            write_evidence(out, model, i);
        buffer_puts(out, "</div>\n");
    }
    html_end_section(out);
}

static void write_node(buffer *out, const ctl_model *model, const outline_node *node) {
    buffer text = {0};
    outline_write_caption(&text, model, node);
    const char *class = node->role == CTL_ROLE_NOT ? "node not" : "node end";
    html_element(out, "code", node->step ? "node" : class, &text);
    if (node->role == CTL_ROLE_ANY) {
        buffer_puts(out, " ");
        outline_write_verdict(&text, model, node->rule);
        html_element(out, "span", "label verdict", &text);
    }
}

/* Nodes stay on one line until the tree forks, so that it takes about a line a rule. */
static void write_branch(buffer *out, const ctl_model *model, const outline_node *node) {
    write_node(out, model, node);
    while (node->child && !node->child->sibling) {
        node = node->child;
        buffer_puts(out, " &rarr; ");
        write_node(out, model, node);
    }
    if (!node->child)
        return;
    buffer_puts(out, "<ul>\n");
    for (const outline_node *child = node->child; child; child = child->sibling) {
        buffer_puts(out, "<li>");
        write_branch(out, model, child);
        buffer_puts(out, "</li>\n");
    }
    buffer_puts(out, "</ul>");
}

static void write_tree(buffer *out, const ctl_model *model) {
    outline_node *root = outline_of_model(model);
    html_section(out, "Tree", ctl_model_rule_count(model) <= RULES_UNFOLDED);
    buffer_puts(out, "<p class=\"soft\">Each path is a rule; of those that accept a string, the "
                     "lowest number wins. A step with % trims what it matched. NOT inverts the "
                     "steps after it, up to the next NOT.</p>\n<div class=\"tree scroll\">");
    if (root)
        write_branch(out, model, root);
    out->failed |= !root;
    buffer_puts(out, "</div>\n");
    html_end_section(out);
    free(root);
}

static void write_mistake(buffer *out, const ctl_model *model, const model_mistake *mistake) {
    buffer text = {0};
    buffer_puts(out, "<tr class=\"mistake\"><td>");
    write_example(out, mistake->word);
    buffer_puts(out, "</td><td>");
    write_label(out, model, mistake->label);
    buffer_puts(out, "</td>");
    outline_write_verdict(&text, model, mistake->rule);
    html_element(out, "td", NULL, &text);
    buffer_puts(out, "</tr>\n");
}

static void write_mistakes(buffer *out, const ctl_model *model, size_t errors) {
    size_t shown =
        model->mistakes.count < MISTAKES_STORED ? model->mistakes.count : MISTAKES_STORED;
    html_section(out, "Mistakes", true);
    buffer_puts(out, "<p class=\"soft\">The model is wrong on ");
    buffer_count(out, errors, "example");
    if (shown && errors > shown)
        buffer_printf(out, ". These %zu go against its surest rules, and may be mislabelled",
                      shown);
    else if (shown)
        buffer_puts(out, ", which may be mislabelled");
    buffer_puts(out, ".</p>\n");
    if (shown) {
        buffer_puts(out, "<div class=\"scroll\"><table>\n"
                         "<tr><th>string</th><th>labelled</th><th>but gets</th></tr>\n");
        for (size_t i = 0; i < shown; i++)
            write_mistake(out, model, &model->mistakes.at[i]);
        buffer_puts(out, "</table></div>\n");
    }
    html_end_section(out);
}

void page_write_model(buffer *out, const ctl_model *model) {
    model_totals totals = model_total(model);
    html_open(out, "Conceptree model");
    write_summary(out, model, totals);
    write_rules(out, model, totals.examples > 0);
    write_tree(out, model);
    if (totals.errors)
        write_mistakes(out, model, totals.errors);
    html_close(out);
}
