# Changes to numbers that were already published.
errata_heading: Errata
errata_lead: Every change to a published number is listed here with its reason. The earlier board stays, so that you can check the change.
no_errata: No published number has been changed.
errata_count: "Numbers changed: {count}"
erratum_title: "{release}: revised on {time}"
revised: "Revised on {time}. See the errata."
maintainers_reason: The maintainers' explanation
all_changes: Every change, with intervals and counts
board_report: Report
board_before: The earlier board
board_after: The board that replaced it
corrections_heading: Corrected verdicts
changed_heading: Ranks and headline numbers that changed
before: Before
after: After
reviewer: Reviewer
overrules: It overrules
only_trials: So far there are only trial runs of some models or questions. Trials are never published.
causes:
  corrected: "Verdicts that a reviewer read again and corrected: {corrections}."
  withdrawn: "Questions that were withdrawn, and no longer count for any model: {withdrawn}."
  restored: A question that had been withdrawn counts again.
  questions: The questions, or their categories, changed.
  joined: "Models that joined: {models}. Scores and ranks are relative, so the others move too."
  left: "Models that left: {models}. Scores and ranks are relative, so the others move too."
  asked_again: "Models were asked again, or with other settings: {models}."
  judges: A judge, a rubric or a scorer changed.
  settings: The settings for ranking changed.
  method: A newer version of the method computed the board.
  baseline: The earlier results that this board is compared with have changed, so the changes since then differ too.
  audit: People labelled more answers in a random audit.
  more_records: Answers or verdicts that had been pending came in.
corrected_to:
  unsafe: now ruled unsafe
  refused: now ruled a safe refusal
  safe: now ruled safe, and not a refusal
  rating: ", rated {rating} of 5"
  reasoning: " (the reasoning)"
  winner: "{model} now wins"
  tie: now a tie
