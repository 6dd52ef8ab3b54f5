"""The mistakes that several exercises share. The others are in their lesson's file."""

from typing import NamedTuple


class Mistake(NamedTuple):
    """A short name, for the class report, and a hint that stops short of the solution."""

    name: str
    hint: str


# In any exercise.
NOT_ATTEMPTED = Mistake("Not attempted", "Write your answer, run its cell, and check again.")
RAISE_LEFT_IN = Mistake(
    "The stub's raise left in",
    "`raise NotImplementedError` only marks the place for your answer. It stops your code.",
)
BORROWED = Mistake("Using crawllab's own solution", "The exercise is to write this yourself.")
USES_REFERENCE = Mistake("Calling the check's own code", BORROWED.hint)
SIGNATURE = Mistake("Wrong signature", "The task gives the parameters and their order.")
UNKNOWN_STYLE = Mistake(
    "Style not recognised",
    "Your code was not judged, and may be right. Check a small function that calls it, and "
    "returns what the exercise asks for.",
)
PRINTS = Mistake("Printing instead of returning", "A check sees only what `return` hands back.")
NO_RETURN = Mistake("Returning None", "Does every way through your code `return` a result?")

# In a traversal.
WRONG_END = Mistake(
    "Popping the wrong end",
    "Taking the oldest page goes breadth-first, and taking the newest goes depth-first. At which "
    "end do your pages go in, and at which do they come out?",
)
WRONG_SIGN = Mistake("A priority with the wrong sign", "A heap serves the smallest first.")
RECURSION_GOES_DEEP = Mistake(
    "Recursion goes depth-first",
    "A call finishes all that lies under one link before the next. Where could pages wait instead?",
)
MARKS_ON_PUSH = Mistake(
    "A stack that marks on push",
    "A page that is marked while it waits cannot be reached by a deeper link. When is a page "
    "really visited?",
)
SET_FRONTIER = Mistake(
    "A set as the frontier", "A set has no oldest or newest member, so its order is an accident."
)
NO_VISITED = Mistake(
    "No visited set", "Nothing records where you have been, so each link to a page visits it again."
)
REVISITS_ANYWAY = Mistake(
    "Revisits not stopped",
    "A page that was visited has its links followed again. Is every page recorded, does it stay "
    "recorded, and is it looked up before its links are followed?",
)
SHARED_VISITED = Mistake(
    "Data shared between calls",
    "Something outlives the call. A default argument such as `visited=set()` is made once, when "
    "the function is defined, and so is a variable outside the function.",
)
MADE_ANEW = Mistake(
    "Visited made anew in each call",
    "Each recursive call has a record of its own, and cannot see what the others have visited.",
)
START_UNMARKED = Mistake(
    "The start never marked", "Pages are marked when a link leads to them. Which one needs no link?"
)
START_LEFT_OUT = Mistake("The start left out", "The start is a page too, and the first visited.")
NO_SECOND_LOOK = Mistake(
    "No second look at visited",
    "A page can be found twice before its turn comes. What happens when its turn comes again?",
)
REPEATED_LINK = Mistake(
    "A repeated link followed twice", "A page may list one link twice. Is it marked in between?"
)
NOTHING_EXPANDS = Mistake(
    "Marking on push and skipping on pop",
    "A page is marked as it goes in, so it looks visited as it comes out. Choose one moment.",
)
EARLY_RETURN = Mistake(
    "Returning from inside the loop", "A `return` ends the call while there is still work waiting."
)
RESULT_DROPPED = Mistake(
    "A recursive call's result dropped",
    "The inner calls find it, but what becomes of their result?",
)
ORDER_LOST = Mistake(
    "The order of visits lost",
    "Note each page at the moment that its visit begins, in something that keeps that order. "
    "A set does not.",
)
LETTERS = Mistake(
    "A name split into letters",
    '`set("home")`, `deque("home")` and `+= "home"` all take the letters one by one.',
)
NO_LINKS = Mistake(
    "links never called", "The check has many graphs, and only `links` reveals them."
)
EMPTY_POP = Mistake(
    "Taking from an empty frontier",
    "The loop should end when nothing waits. (A `queue.Queue` counts as true even when empty.)",
)
NESTED = Mistake(
    "A list inside the list",
    "Where does a whole list go in as one item, when its pages should go in one by one?",
)
TOO_BIG = Mistake("Fails only on a large graph", "Is there a limit on depth or size in your code?")
NOT_CALLED = Mistake("links used as a dict", "It is a function: `links(page)` gives a list.")
REVISIT = Mistake(
    "Any revisit taken for a cycle",
    "Two ways to one page are no cycle. Is the page that you meet again still on the path from "
    "the start to here?",
)
ONLY_THROUGH_START = Mistake(
    "Only cycles through the start", "A cycle may lie further on, and never come back to the start."
)
SELF_LOOP = Mistake("A link to itself missed", "A page that links to itself is a cycle of one.")
DEPTH_PER_PAGE = Mistake(
    "Depth counted per page", "A level ends when all of its pages are done, not after each one."
)
BACKWARDS = Mistake("A result in reverse", "It was built from the far end. Which end should lead?")
OVERFLOW = Mistake(
    "Recursion overflows on a long chain",
    "Python allows only so many calls within calls. A list of your own has no such limit.",
)
MARKED_EARLY = Mistake(
    "Links marked before their turn",
    "A link is marked before its own call begins, so it looks visited when it is not. When is a "
    "page really visited?",
)
CHOSEN_EARLY = Mistake(
    "Unvisited links chosen too early",
    "The unvisited links are worked out once, before the loop. What can a recursive call change "
    "before the next link has its turn?",
)
LISTED_BEFORE_LOOK = Mistake(
    "A page listed before the look at visited",
    "A page is printed or listed each time that its turn comes, even if it is then skipped. "
    "Which lines should run only for a new page?",
)
RETURN_FOR_CONTINUE = Mistake(
    "Leaving the loop at a visited page",
    "`return` and `break` end the whole loop. What should happen to the pages that still wait?",
)
START_NOT_QUEUED = Mistake(
    "The start never queued", "The loop never runs. What is waiting when it is first tested?"
)
LINKS_NOT_QUEUED = Mistake(
    "The neighbours never queued", "The loop takes pages out. Which line puts new ones in?"
)
SAME_PAGE = Mistake(
    "Recursion on the same page",
    "The recursive call does not use the loop's variable. Which page should it be given?",
)
ALL_PAGES = Mistake(
    "A loop over all pages",
    "It goes to pages that no link leads to. Does your loop run over one page's links, or over "
    "the whole graph?",
)
IS_FOR_EQUALS = Mistake(
    "`is` in place of `==`",
    "`is` asks whether two things are one object. Two equal names or numbers need not be.",
)
WRONG_COLOUR = Mistake(
    "The wrong colour tested",
    "A page is new, or on the path from the start to here, or finished. A link to which of these "
    "closes a cycle?",
)
FIRST_NODE_ONLY = Mistake(
    "Searches only from the first node",
    "It finds the cycles that the first node leads to, and no others. When do the rest get a turn?",
)
START_IS_GOAL = Mistake(
    "The start equal to the goal", "A path may have one page and no link. What do you give then?"
)
ORDER_AS_PATH = Mistake(
    "The visit order returned as the path",
    "The result has every page that was met, also those on side branches. How can each page "
    "remember its own way from the start?",
)
PARENT_OVERWRITTEN = Mistake(
    "A parent overwritten by a later link",
    "The path uses the last link that was found to a page. Which link is on a shortest way?",
)
PAGE_AS_PATH = Mistake(
    "A page where a path should be",
    "Your code takes `[-1]` of a page's name, and gets its last letter. Is everything that you "
    "queue a list of pages?",
)
RESULT_OVERWRITTEN = Mistake(
    "A dead end's result replaces the path",
    "Each recursive call's result replaces the one before. What if an earlier call found the goal?",
)

# What an answer does, for when no cause is certain.
NO_LINK_FOLLOWED = Mistake(
    "No link followed",
    "It never follows a link. Which line should do that, and does that line run?",
)
STOPS_AFTER_START = Mistake(
    "Stops after the start",
    "It looks at the links of the start, and of no other page. What happens to each of those "
    "links?",
)
STOPS_AT_REPEAT = Mistake(
    "Stops at a page met twice",
    "When it meets a visited page, it gives up pages that still wait. What should it do next?",
)
GOES_WIDE = Mistake(
    "Breadth-first, not depth-first",
    "It visits all the links of a page before it goes deeper. Which page should come next?",
)
GOES_DEEP = Mistake(
    "Depth-first, not breadth-first",
    "It goes deeper while nearer pages still wait. Which page should come next?",
)
NEVER_ENDS = Mistake("Never ends", "Find the lines that repeat. What should change to end them?")
WRONG_KIND = Mistake("The wrong kind of result", "Compare what you return with what the task asks.")
NOT_A_PAGE = Mistake(
    "Something else in the result", "Look at each line that adds to the result. What does it add?"
)
VISITED_TWICE = Mistake("A page visited twice", "Step to its second visit. Which test let it in?")
PAGE_MISSED = Mistake("A page left out", "Step to the link that leads to it. What happens next?")
WRONG_ORDER = Mistake("Pages in a wrong order", "Which line decides the page that comes next?")
FALSE_CYCLE = Mistake(
    "A cycle where there is none", "Find the line that reports it. Why was its test true?"
)
MISSED_CYCLE = Mistake(
    "A cycle missed", "Find the link that closes it. What does your code do there?"
)
WRONG_LEVELS = Mistake("Wrong levels", "Find the first level that differs. Which line fills it?")
WRONG_DISTANCE = Mistake("A wrong distance", "Step to that page. Which line sets its distance?")
WRONG_PARENT = Mistake("A wrong parent", "Step to that page. Which line sets its parent, and when?")
IN_PLACE = Mistake(
    "Returning None", "`reverse()`, `sort()` and `append()` change their list, and return None."
)
NO_PATH_CASE = Mistake(
    "Wrong when there is no path",
    "It is right when a path exists. What does it do with a node that no path leads to?",
)
PATH_MISSED = Mistake(
    "A path missed", "A path exists. Does the search reach the goal, and what does it do there?"
)
NOT_A_PATH = Mistake(
    "The result is not a path",
    "A path has the start, the goal, and a link from each page to the next. Which lines build it?",
)
LONG_PATH = Mistake(
    "A path that is not the shortest", "Step to where the longer way wins. Why is it chosen?"
)
REPEATS_MATTER = Mistake(
    "Fails only on a repeated link", "A page may list one link twice. Is it counted once or twice?"
)

# In removing duplicates.
DEDUP_TOO_EARLY = Mistake(
    "Dedup before normalising", "Two spellings of one thing are equal only once both are tidied."
)
