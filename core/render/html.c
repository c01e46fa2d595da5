/* The frame and style sheet of every page. */
#include "render/html.h"

#include <string.h>

/* Each follows the selector of the page's own element. */
static const char *const styles[] = {
    "{--ink:#1d2521;--soft:#59655f;--paper:#fff;--panel:#f3f6f3;--line:#ccd5cf;--node:#e3f2e1;"
    "--not:#fbe6d4;--label:#e0ecfa;--c0:#1769aa;--c1:#c8500a;--c2:#18804a;--c3:#a03fa8;"
    "--c4:#8a6d00;--c5:#c2254b;--c6:#087f8c;color:var(--ink);background:var(--paper);"
    "font:15px/1.5 system-ui,sans-serif;text-align:left;box-sizing:border-box;max-width:1120px;"
    "margin:0 auto;padding:16px;overflow-wrap:anywhere}",
    " h1{font-size:24px;margin:4px 0 12px;color:inherit}",
    " h2{font-size:18px;display:inline;color:inherit}",
    " p{margin:8px 0}",
    " summary{cursor:pointer;display:list-item;padding:8px 0}",
    ">details{margin-top:16px;border-top:1px solid var(--line)}",
    " code{font:13px/1.6 ui-monospace,monospace;color:inherit;background:none;"
    "white-space:pre-wrap;unicode-bidi:isolate}",
    " .soft{color:var(--soft)}",
    " .facts{display:flex;flex-wrap:wrap;gap:8px;margin:0}",
    " .facts div{flex:1 1 auto;background:var(--panel);border-radius:6px;padding:8px 12px}",
    " dt{color:var(--soft);font-size:13px;font-weight:400;float:none;width:auto}",
    " dd{margin:0;font-size:18px;font-weight:600;float:none;width:auto}",
    " .label{background:var(--label);border-radius:4px;padding:1px 6px;font-weight:600;"
    "white-space:pre-wrap;unicode-bidi:isolate}",
    " .rule{display:flex;flex-wrap:wrap;gap:2px 24px;padding:10px 0 10px 40px;position:relative;"
    "border-top:1px solid var(--line)}",
    " .rule p{margin:0 0 2px}",
    " .rule>div{flex:3 1 380px;min-width:0}",
    " .rule>.evidence{flex:2 1 280px;font-size:13px}",
    " .position{position:absolute;left:0;color:var(--soft);font-weight:600}",
    " .english{white-space:pre-wrap}",
    " .path{color:var(--soft)}",
    " .sample{display:inline-block;margin-bottom:2px;background:var(--panel);border-radius:4px;"
    "padding:1px 4px}",
    " .scroll{overflow-x:auto}",
    " .tree ul{list-style:none;margin:0;padding:0 0 0 12px}",
    " .tree li{position:relative;padding:3px 0 0 14px;min-width:160px;line-height:26px;"
    "border-left:1px solid var(--soft)}",
    " .tree li:last-child{border-color:transparent}",
    " .tree li::before{content:'';position:absolute;left:-1px;top:0;width:14px;height:16px;"
    "border:solid var(--soft);border-width:0 0 1px 1px}",
    " .node{display:inline-block;padding:0 6px;border:1px solid var(--line);border-radius:6px;"
    "background:var(--node)}",
    " .not{background:var(--not)}",
    " .end{background:var(--panel)}",
    " .verdict{display:inline-block;line-height:20px;font-size:13px}",
    " table{border-collapse:collapse;width:100%;font-size:13px;color:inherit}",
    " :is(th,td){padding:4px 8px;text-align:left;vertical-align:top;"
    "border-bottom:1px solid var(--line)}",
    " th{color:var(--soft);white-space:nowrap}",
    " .number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}",
    " .mistake td+td{overflow-wrap:break-word}",
    " .report td{white-space:pre}",
    " .report td.text "
    "span{display:block;width:max-content;max-width:min(240px,40vw);white-space:pre-wrap}",
    " .report td.paths{white-space:pre-wrap;min-width:260px;font-family:ui-monospace,monospace}",
    " .marked{background:var(--node);font-weight:600}",
    " .plots{display:flex;flex-wrap:wrap;gap:16px 32px;margin-top:20px}",
    " figure{flex:1 1 400px;min-width:0;margin:0}",
    " figcaption{font-size:18px;font-weight:600}",
    " .legend{display:flex;flex-wrap:wrap;gap:0 16px;font-size:13px}",
    " .legend svg{width:18px;height:12px}",
    " .axes{padding:34px 22px 46px 54px}",
    " .axes>svg{display:block;width:100%;height:240px}",
    " svg{overflow:visible}",
    " text{fill:var(--soft);font-size:12px}",
    " line{stroke:var(--line)}",
    " .axis{stroke:var(--soft)}",
    " line.mark{stroke:var(--ink);stroke-dasharray:4 3}",
    " text.mark{fill:var(--ink);font-weight:600}",
    " :is(polyline,path){fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round;"
    "vector-effect:non-scaling-stroke;pointer-events:all}",
};

/* The rules for `body` hold only where the page is the whole document. */
static const char themes[] =
    "body:has(>.conceptree:only-child){margin:0}\n"
    "@media screen and (prefers-color-scheme:dark){\n"
    "body:has(>.conceptree:only-child){background:#151a18}\n"
    ".conceptree{color-scheme:dark;--ink:#e3e9e5;--soft:#a0ada6;--paper:#151a18;--panel:#212925;"
    "--line:#39443e;--node:#21402a;--not:#50351e;--label:#213a57;--c0:#6db3f2;--c1:#f7a05e;"
    "--c2:#62cf93;--c3:#d996e0;--c4:#dcc455;--c5:#f5849e;--c6:#5ad0dc}\n"
    "}\n";

void html_open(buffer *out, const char *title) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<title>%s</title>\n<style>\n",
                  title);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
        buffer_printf(out, ".conceptree%s\n", styles[i]);
    buffer_printf(out, "%s</style>\n</head>\n<body>\n<div class=\"conceptree\">\n<h1>%s</h1>\n",
                  themes, title);
}

void html_close(buffer *out) {
    buffer_puts(out, "</div>\n</body>\n</html>\n");
}

void html_text(buffer *out, const char *text) {
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_puts(out, entities[found - special]);
        else
            buffer_add(out, text, 1);
    }
}

void html_element(buffer *out, const char *tag, const char *class, buffer *content) {
    if (class)
        buffer_printf(out, "<%s class=\"%s\">", tag, class);
    else
        buffer_printf(out, "<%s>", tag);
    html_text(out, buffer_text(content));
    buffer_printf(out, "</%s>", tag);
    buffer_release(out, content);
}

void html_section(buffer *out, const char *title, bool unfolded) {
    buffer_printf(out, "<details%s><summary><h2>%s</h2></summary>\n", unfolded ? " open" : "",
                  title);
}

void html_end_section(buffer *out) {
    buffer_puts(out, "</details>\n");
}
