/* Hands authoring/assist.h's suggestions to GtkSourceView's list. */
#include <string.h>

#include "authoring/assist.h"
#include "editor/script/listing.h"
#include "editor/widgets.h"

/* Neither has members of its own: what they stand for is their object's data. */
typedef GObject Proposal;
typedef GObjectClass ProposalClass;
typedef GObject Provider;
typedef GObjectClass ProviderClass;

static void provider_implement(GtkSourceCompletionProviderInterface *provider);
GType proposal_get_type(void);
GType provider_get_type(void);

G_DEFINE_TYPE_WITH_CODE(Proposal, proposal, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))
G_DEFINE_TYPE_WITH_CODE(Provider, provider, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                              provider_implement))

static void proposal_class_init(G_GNUC_UNUSED ProposalClass *class)
{
}

static void proposal_init(G_GNUC_UNUSED Proposal *proposal)
{
}

static void provider_class_init(G_GNUC_UNUSED ProviderClass *class)
{
}

static void provider_init(G_GNUC_UNUSED Provider *provider)
{
}

static const Listing *listing_for(GtkSourceCompletionProvider *provider)
{
    return g_object_get_data(G_OBJECT(provider), "listing");
}

static const Suggestion *suggestion_of(GtkSourceCompletionProposal *proposal)
{
    return g_object_get_data(G_OBJECT(proposal), "suggestion");
}

static gboolean is_trigger(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                           G_GNUC_UNUSED const GtkTextIter *iter, gunichar typed)
{
    return typed == '.';
}

static GPtrArray *suggest(const Listing *listing)
{
    GtkTextIter cursor = listing_cursor(listing);
    gsize place = 0;
    g_autofree char *text = listing_text(&cursor, &place);
    return assist_suggest(text, place, editor_model(listing->editor)->assets);
}

static void refilter(GtkSourceCompletionProvider *provider,
                     G_GNUC_UNUSED GtkSourceCompletionContext *context, GListModel *model)
{
    g_autoptr(GPtrArray) found = suggest(listing_for(provider));
    g_autoptr(GPtrArray) proposals = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < found->len; i++) {
        GObject *proposal = g_object_new(proposal_get_type(), NULL);
        g_object_set_data_full(proposal, "suggestion", g_rc_box_acquire(found->pdata[i]),
                               suggestion_unref);
        g_ptr_array_add(proposals, proposal);
    }
    g_list_store_splice(G_LIST_STORE(model), 0, g_list_model_get_n_items(model), proposals->pdata,
                        proposals->len);
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, G_GNUC_UNUSED GError **error)
{
    GListModel *model = G_LIST_MODEL(g_list_store_new(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL));
    refilter(provider, context, model);
    return model;
}

static void display(G_GNUC_UNUSED GtkSourceCompletionProvider *provider,
                    G_GNUC_UNUSED GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
    static const char *const icons[] = {[SUGGESTION_FUNCTION] = "trigon-script-symbolic",
                                        [SUGGESTION_CALLBACK] = "media-playback-start-symbolic",
                                        [SUGGESTION_NAME] = "trigon-object-symbolic",
                                        [SUGGESTION_ASSET] = "trigon-prefab-symbolic"};
    const Suggestion *suggestion = suggestion_of(proposal);
    g_autofree char *help = suggestion->help != NULL ? widgets_plain_help(suggestion->help) : NULL;
    g_autofree char *whole =
        g_strconcat(suggestion->word, suggestion->signature, "\n\n", help, NULL);
    const char *const texts[] = {
        [GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT] = suggestion->word,
        [GTK_SOURCE_COMPLETION_COLUMN_AFTER] = suggestion->brief,
        [GTK_SOURCE_COMPLETION_COLUMN_COMMENT] = help,
        [GTK_SOURCE_COMPLETION_COLUMN_DETAILS] = help != NULL ? whole : NULL,
    };
    GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column(cell);
    if (column == GTK_SOURCE_COMPLETION_COLUMN_ICON) {
        gtk_source_completion_cell_set_icon_name(cell, icons[suggestion->kind]);
    } else {
        gtk_source_completion_cell_set_text(cell,
                                            column < G_N_ELEMENTS(texts) ? texts[column] : NULL);
    }
}

static void insert(const Listing *listing, const Suggestion *suggestion)
{
    GtkTextIter end = listing_cursor(listing);
    GtkTextIter start = end;
    gtk_text_iter_set_line_index(
        &start, MAX(gtk_text_iter_get_line_index(&end) - (int)suggestion->typed, 0));
    gtk_text_buffer_begin_user_action(listing->buffer);
    gtk_text_buffer_delete(listing->buffer, &start, &end);
    gtk_text_buffer_insert(listing->buffer, &start, suggestion->insertion, -1);
    gtk_text_iter_backward_chars(&start, (int)suggestion->back);
    gtk_text_buffer_place_cursor(listing->buffer, &start);
    gtk_text_buffer_end_user_action(listing->buffer);
}

static gboolean is_between_words(const Listing *listing)
{
    GtkTextIter before = listing_cursor(listing);
    gunichar last = gtk_text_iter_backward_char(&before) ? gtk_text_iter_get_char(&before) : ' ';
    return last < 128 && strchr(" ),;]}", (int)last) != NULL;
}

/* The list may be a few keys behind the text. */
static void activate(GtkSourceCompletionProvider *provider,
                     G_GNUC_UNUSED GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *proposal)
{
    g_autoptr(GPtrArray) found = suggest(listing_for(provider));
    guint index = found->len;
    while (index > 1 && strcmp(((const Suggestion *)found->pdata[index - 1])->word,
                               suggestion_of(proposal)->word) != 0) {
        index--;
    }
    if (index > 0) {
        insert(listing_for(provider), found->pdata[index - 1]);
    }
}

/* Enter must make a line if the list was only about to go. */
static gboolean on_key(const Listing *listing, guint key)
{
    gboolean takes = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_Tab;
    g_autoptr(GPtrArray) found = takes ? suggest(listing) : NULL;
    if (takes && (found->len == 0 || (key != GDK_KEY_Tab && is_between_words(listing)))) {
        gtk_source_completion_hide(gtk_source_view_get_completion(listing->view));
    }
    return FALSE;
}

static void provider_implement(GtkSourceCompletionProviderInterface *provider)
{
    provider->is_trigger = is_trigger;
    provider->populate = populate;
    provider->refilter = refilter;
    provider->display = display;
    provider->activate = activate;
}

void completion_attach(const Listing *listing)
{
    g_autoptr(GObject) provider = g_object_new(provider_get_type(), NULL);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(listing->view);
    g_object_set_data(provider, "listing", (void *)listing);
    g_object_set(completion, "page-size", 8, "select-on-show", TRUE, NULL);
    widgets_on_key(listing->page, GTK_PHASE_CAPTURE, G_CALLBACK(on_key), (void *)listing);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(provider));
}
