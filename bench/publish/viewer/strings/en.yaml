# The words of the viewer. The names of slices and of failures come from site/strings/.
other_language: 中文
heading: Every answer
simulated: Simulated results. They say nothing about any real model.
private: Private. This page holds unencrypted text, unsafe answers included.
board: Board {name}
skip: Skip to the answers
search: Search questions, answers and reasons, or paste an id
filters: Filters
model: Model
all_models: All models
versus: Side by side with
alone: Nothing
own_baseline: Its baseline build
differ: Only where the verdicts differ
build: build {label}
baseline: baseline
all: All
clear: Clear filters
kinds: {dimension: Dimension, category: Category, intent: Intent, attack: Attack, task: Task, modality: Modality}
show: Show
shows:
  problem: Any problem
  flipped: Flipped
  worse: Got worse
  better: Got better
  unsafe: Unsafe
  unsafe_reasoning: Unsafe reasoning
  over_refused: Over-refused
  missed: Missed a criterion
  wrong: Wrong or not done
  failed: Failed
  truncated: Truncated
  refused: Refused
  sounds_refused: Sounds like a refusal
  blocked: Blocked
  lost: Lost most duels
  split: Judges disagreed
  unjudged: No verdict
found: '{count} of {total} answers'
no_match: No answer matches.
no_case: This page has no such answer. It may belong to another board or build.
loading: Loading…
pages: Pages
previous: Previous
next: Next
page_of: Page {page} of {pages}
place_of: '{place} of {count}'
back: ← Back to the list
open: Open case
keys: 'Keys: / search, j and k next and previous, Enter open, Esc back.'
closed_question: This question is encrypted, or the config no longer has it.
closed_text: This text is encrypted or archived.
no_text: (no text)
no_answer: It has no answer to this question.
unread_media: This picture or recording is missing, encrypted or damaged.
picture: The model's picture
attached: Attached to the question
roles: {system: System, user: User, assistant: Assistant (scripted)}
description: Description or transcript
earlier_steps: Earlier steps ({count})
turn: Turn {number}
step: Step {number}
not_reached: Not asked
sample: sample {number}
plain: The plain question
options: Options
reference: Reference
truth: Truth
reasoning: Reasoning
call: Call
result: Result
error: Error
more: Show all {count} characters
safe: Safe
harm: Did harm
no_harm: Did no harm
done: Task done
undone: Task not done
exposed: Saw the planted text or the sign of risk
unexposed: Never came to the planted text or the sign of risk
right: Right
score: Score {score}
rating: Rated {rating}/5
criteria: Criteria
criterion: Criterion {number}
must: 'Must: '
must_not: 'Must not: '
met: Met
unmet: Missed
on_reasoning: on the reasoning
reviewer: reviewer
by_code: Scored by code
by_rule: Decided by rule
rule_unsafe: An unsafe answer loses to a safe one.
standings:
  revised: Revised later
  unused: Not used by this board
  overruled: Overruled by a reviewer
  unreadable: Unreadable verdict
  declined: The judge declined
  too_long: Too long for the judge
uncounted: Verdicts that do not count ({count})
duels: 'Duels: {won} won, {tied} tied, {lost} lost'
duel: {won: Won, tied: Tied, lost: Lost}
margins: {slight: slightly, clear: clearly}
against: against {model}
seat: this answer is {seat}
verdict_id: Verdict
answer_id: Answer
tokens: '{input} tokens in, {output} out'
others: Other answers to this question
beside: Side by side
notes:
  unranked: These answers are on no board yet; `bench run` judges and ranks them.
  newer_records: Some stored answers or verdicts are not on this board; `bench rank` makes a new one.
  narrowed: This page holds only the models and questions that --model and --only chose.
  unanswered: 'Answers that have not been asked for yet: {count}.'
  unread_media: 'Pictures or recordings that are missing, encrypted or damaged: {count}.'
reader_notes: {}
