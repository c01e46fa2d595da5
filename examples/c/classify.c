/* Learns from six strings, prints the rules, and labels each argument. */
#include <conceptree/conceptree.h>
#include <stdio.h>
#include <string.h>

static const char *const examples[][2] = {{"10", "even"}, {"110", "even"}, {"0", "even"},
                                          {"1", "odd"},   {"101", "odd"},  {"011", "odd"}};

int main(int count, char **words) {
    ctl_error error;
    ctl_config *config = NULL;
    ctl_data *data = NULL;
    ctl_model *model = NULL;
    char *rules = NULL;

    ctl_status status = ctl_config_open("paper", NULL, NULL, &config, &error);
    if (status == CTL_OK)
        status = ctl_data_new(&data, &error);
    for (size_t i = 0; status == CTL_OK && i < sizeof examples / sizeof *examples; i++)
        status =
            ctl_data_add(data, examples[i][0], strlen(examples[i][0]), examples[i][1], 1, &error);
    if (status == CTL_OK)
        status = ctl_learn(config, data, NULL, &model, &error);
    if (status == CTL_OK)
        status = ctl_model_show(model, CTL_VIEW_ENGLISH, &rules, &error);
    if (status == CTL_OK)
        fputs(rules, stdout);
    for (int i = 1; status == CTL_OK && i < count; i++) {
        size_t rule = 0;
        status = ctl_predict(model, words[i], strlen(words[i]), &rule, &error);
        if (status == CTL_OK)
            printf("%s is %s\n", words[i],
                   ctl_model_label(model, ctl_model_rule_label(model, rule)));
    }
    if (status != CTL_OK)
        fprintf(stderr, "%s\n", error.message);

    ctl_free(rules);
    ctl_model_free(model);
    ctl_data_free(data);
    ctl_config_free(config);
    return status != CTL_OK;
}
