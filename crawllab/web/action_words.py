"""The few words that the rules about buttons need, and how a label or an address is split."""

import re
from functools import lru_cache

Words = tuple[str, ...]

SCRIPT_ENDING = re.compile(r"\.(?:php\d?|aspx?|ashx|jsp|cgi|pl|cfm|do|action|json)$")
_MAX_CHARACTERS = 100
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SIGN_OUT = re.compile(r"\b(?:log|sign)\W?(?:out|off)\b")
_RUN_TOGETHER = re.compile(r"\b([a-z]{3,}?)(to|from)?(cart|all|item|task|todo|user|log)\b")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# A button is followed only if it has one of these. One that is missing costs a page, and no data.
READING = word_set(
    """view show read more details detail info open display preview edit history log logs tail
    diff commitdiff compare source raw plain blame annotate tree blob commit rev revisions file
    files stats summary shortlog tag tags browse list index search page next previous prev cur hist
    talk contribs comments permalink link download print export profile overview introduction about
    help contact home news login register recent backlink media json csv rss atom feed timeline
    lostpassword weiterlesen mehr lire leer"""
)
# A button that stands alone, such as "Log out", shows itself only by its verb.
VERBS = word_set(
    """logout delete del remove destroy erase purge wipe clear reset unsubscribe revoke shutdown
    reboot abmelden déconnexion löschen entfernen supprimer eliminar borrar excluir elimina
    verwijderen usuń hapus удалить выйти 删除 刪除 削除 삭제 退出 ログアウト"""
)
# These also name pages, so they are commands only where an item is named, as in /toggle/7.
ITEM_VERBS = VERBS | word_set(
    """add update toggle done complete mark undo like vote upvote downvote follow approve reject buy
    empty change restart cross uncross"""
)
OBJECTS = word_set(
    """all this to from as up down cart basket item items task todo user post account cache db
    completed done read off html"""
)
# What stands under one of these is for reading: a manual, or a repository's files.
MANUALS = word_set("docs doc manual man reference tutorial sql cli help wiki tags tree blob commit")


@lru_cache(maxsize=4096)  # a site repeats its labels and folders
def split_words(text: str) -> Words:
    """The words of a name, however they are joined.

    >>> split_words("deleteItem.php"), split_words("Log out"), split_words("addtocart")
    (('delete', 'item'), ('logout',), ('add', 'to', 'cart'))
    """
    text = _CAMEL_CASE.sub(" ", text[:_MAX_CHARACTERS]).lower().replace("_", " ")
    text = _SIGN_OUT.sub("logout", SCRIPT_ENDING.sub("", text))
    text = _RUN_TOGETHER.sub(lambda m: " ".join(m.groups("")) if m[1] in ITEM_VERBS else m[0], text)
    return tuple(re.findall(r"[^\W_]+", text))


def is_command(words: Words, names_item: bool) -> bool:
    """Is this a verb and perhaps its object, as "clear all" is? With an item, any noun will do."""
    verbs = ITEM_VERBS if names_item or not OBJECTS.isdisjoint(words[1:]) else VERBS
    others = [word for word in words if word not in verbs and word not in OBJECTS]
    if verbs.isdisjoint(words):
        return False
    return not others or (names_item and len(others) == 1 and len(words) <= 3)
