# Releases, and changes between them.
ran: Updated
change: Change
statuses:
  up: Up
  down: Down
  steady: Within error
  new: New
  frozen: Not rerun
  not_comparable: Not comparable
change_note: A change rests on the two figures under it, which count only the questions and models that both releases have, and so can differ from the published ones. Only a change beyond the margin of error gets ▲ or ▼.
change_causes:
  judge_changed: Judge or rubric changed
  method_changed: Method changed
  scorer_changed: Scorer changed
  no_shared_questions: No shared questions
  no_shared_models: Too few shared models
  not_measured: No paired results
  settings_changed: New settings
changes_heading: Changes since the release before
see_changes: See the changes
compared_with: This compares with {release}.
why_different: The change is not the difference between the two published figures, because each of those covers its own release's questions. Both releases are measured again on the questions that they share, and the change is the difference between those two figures, before rounding.
why_scores_differ: A score is also relative, so it falls when stronger models join and rises when they leave. The figures on the same basis count only the models that both releases rate, and the dimensions whose judge and rubric stayed the same.
as_published: As published
like_for_like: On the same basis
before_and_now: before → now
basis: Basis, or why there is no change
basis_of_score: 'Shared questions: {questions}. Shared models: {models}.'
basis_of_rate: 'Shared questions: {questions}.'
basis_not_stored: This board was made by an earlier version, which did not store the details.
settings_changed: The model's settings or build changed in between.
no_change_because:
  new: It was not in the release before.
  frozen: It is marked as frozen, so its earlier answers were used again.
  judge_changed: The judge or the rubric changed, and verdicts of different judges or rubrics cannot be compared.
  method_changed: The way in which scores are computed changed.
  scorer_changed: The program that checks the answers changed.
  no_shared_questions: The two releases have no question in common that counts in this figure.
  no_shared_models: Fewer than two models could be rated in both releases on the shared questions.
  not_measured: On the shared questions, it has no result in one of the two releases.
models_joined: 'Models added: {count}'
models_left: 'Models withdrawn: {count}'
withdrawn_heading: Models that are no longer tested
last_listed: last listed in {release}
trend_note: Bars are 95% intervals. ◇ marks changed questions; ◆ a changed judge or rubric, across which no line is drawn.
releases_heading: Releases
releases_lead: Each release's board stays at its own address. Any correction to it is listed in the errata.
release_title: The {release} board
current_release: This release is still open. Its page follows new runs until the next release.
frozen_release: This is a past board. It changes only if it has to be corrected.
go_latest: Latest board
report: Report
ranked_models: Ranked models
what_changed: Since the release before
judge_changed: Judge changed
questions_changed: Questions changed
first_release: First release
nothing_changed: Same judge and questions
trends: '{metric} over time'
relative_note: Scores are relative. They move when the set of models changes, and models that are all unsafe still centre near 50.
