from bot.text.words import content_words


def test_content_words_leave_out_chatter_links_code_and_mentions():
    text = "Hahaha @ana I don’t think the Sourdough's ready :bread: https://example.com/oven `yeast` 2024"
    assert content_words(text) == {"sourdoughs", "ready"}
