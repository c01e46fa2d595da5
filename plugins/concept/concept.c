/* A learned model as one predicate of the next learner: the hierarchy of concepts that the paper
 * leaves to future work. The host opens, stores and runs the model. */
#include <conceptree/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODEL, LABEL, ENGLISH };

static const ctl_setting settings[] = {
    [MODEL] = {"model", CTL_SETTING_MODEL, NULL, "a model file"},
    [LABEL] = {"label", CTL_SETTING_TEXT, "", "the label that means yes; by default the positive"},
    [ENGLISH] = {"english", CTL_SETTING_TEXT, "", "completes \"the string ...\""},
    {0},
};

typedef struct learned {
    ctl_node_type type;
    const ctl_inner_model *model;
    int label;
    char english[80];
} learned;

static int test(const ctl_call *call, ctl_word word) {
    const learned *learned = call->state;
    int label = learned->model->classify(learned->model, call->host, word);
    return label < 0 ? CTL_FAILED : label == learned->label;
}

static int write_form(const ctl_call *call, ctl_form *form) {
    const learned *learned = call->state;
    (void)form;
    return learned->model->form(learned->model, call->host, learned->label);
}

static int find_label(ctl_host *host, const ctl_inner_model *model, const char *name) {
    if (!*name && model->positive < 0)
        return host->fail(host, "the model has no positive label; name one with the key 'label'");
    if (!*name)
        return model->positive;
    for (size_t i = 0; i < model->label_count; i++)
        if (strcmp(model->labels[i], name) == 0)
            return (int)i;
    return host->fail(host, "the model has no label '%s'", name);
}

static int make(ctl_host *host, const char *name, const ctl_value *values, ctl_made *made) {
    learned *learned = calloc(1, sizeof *learned);
    if (!learned)
        return host->fail(host, "out of memory");
    *made = (ctl_made){&learned->type, 1, learned};
    snprintf(learned->english, sizeof learned->english, "matches %s", name);
    learned->type = (ctl_node_type){name,
                                    *values[ENGLISH].text ? values[ENGLISH].text : learned->english,
                                    test,
                                    .revision = 1,
                                    .state = learned,
                                    .form = write_form};
    learned->model = values[MODEL].model;
    learned->label = find_label(host, learned->model, values[LABEL].text);
    return learned->label < 0 ? CTL_FAILED : 0;
}

static const ctl_factory factory = {"a learned model", settings, make, free, .data_only = true};

CTL_PLUGIN(.name = "concept", .factory = &factory);
