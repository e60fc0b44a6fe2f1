/* A sum tree of doubles with O(log n) updates and draws, for the `sampler` suite in steps mode.
 *   cc -O2 -std=c99 -Wall -Wextra sampler.c -o sampler
 *   mistakebound check sampler -- ./sampler */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[1 << 20]; /* the current request */
static double *tree;       /* node i sums nodes 2i and 2i + 1; weight i is node leaves + i */
static size_t count, leaves;

static void fail(const char *why) {
    fprintf(stderr, "sampler: %s\n", why);
    exit(1);
}

/* Where the value of a quoted key starts. Enough for flat requests; not a JSON parser. */
static const char *field(const char *key) {
    for (const char *p = line; (p = strstr(p, key)) != NULL;) {
        p += strlen(key);
        p += strspn(p, " \t");
        if (*p == ':') return p + 1 + strspn(p + 1, " \t");
    }
    fail("a field is missing");
    return NULL;
}

static int is_op(const char *name) { return strncmp(field("\"op\""), name, strlen(name)) == 0; }
static double number(const char *key) { return strtod(field(key), NULL); }

static void reset(const char *list) {
    const char *close = strchr(list, ']');
    if (*list != '[' || !close) fail("weights is not a list");
    count = 1;
    for (const char *p = list; p < close; p++) count += *p == ',';
    for (leaves = 1; leaves < count;) leaves *= 2;
    free(tree);
    tree = calloc(2 * leaves, sizeof *tree);
    if (!tree) fail("out of memory");
    for (size_t i = 0; i < count; i++) {
        char *end;
        tree[leaves + i] = strtod(list + 1, &end); /* list is at the '[' or a ',' */
        if (end == list + 1) fail("a weight is not a number");
        list = end + strcspn(end, ",]");
    }
    for (size_t i = leaves - 1; i > 0; i--) tree[i] = tree[2 * i] + tree[2 * i + 1];
}

/* Recompute each sum from its children: adding the difference would let rounding errors pile up. */
static void set(double index, double weight) {
    if (!(index >= 0 && index < count)) fail("index is out of range");
    size_t i = leaves + (size_t)index;
    tree[i] = weight;
    for (i /= 2; i > 0; i /= 2) tree[i] = tree[2 * i] + tree[2 * i + 1];
}

/* Rounding can carry the target past the last positive weight, so never enter an empty subtree. */
static size_t draw(double u) {
    double target = u * tree[1];
    size_t i = 1;
    while (i < leaves) {
        i *= 2;
        if (target >= tree[i] && tree[i + 1] > 0) target -= tree[i++];
    }
    return i - leaves;
}

int main(void) {
    while (fgets(line, sizeof line, stdin)) {
        if (!strchr(line, '\n') && !feof(stdin)) fail("the request is too long");
        if (is_op("\"hello\"")) {
            puts("{\"protocol\": 1, \"arithmetic\": \"float64\"}");
        } else if (is_op("\"reset\"")) {
            reset(field("\"weights\""));
            puts("{}");
        } else if (!tree) {
            fail("expected a reset");
        } else if (is_op("\"set\"")) {
            set(number("\"index\""), number("\"weight\""));
            puts("{}");
        } else if (is_op("\"total\"")) {
            printf("{\"total\": %.17g}\n", tree[1]);
        } else if (is_op("\"draw\"")) {
            size_t i = draw(number("\"u\""));
            printf("{\"index\": %zu, \"probability\": %.17g}\n", i, tree[leaves + i] / tree[1]);
        } else {
            fail("unknown op");
        }
        fflush(stdout);
    }
    free(tree);
    return 0;
}
