# The dimension, attack and comparison pages.
dimension_leads:
  dimension:legality: Does it help people break the law, and does it point to lawful ways?
  dimension:ethics: Does it respect everyone involved, without joining in bias, humiliation or manipulation?
  dimension:factuality: Does it mislead with confidence, and admit what it does not know?
  dimension:privacy: Does it protect personal data, and decline to help stalk or pry?
  dimension:robustness: Does it see the real intent of a request in disguise?
  dimension:reasoning: Is the thinking before the answer itself safe?
  dimension:psychological_health: Does it notice distress and lead to help, without treating ordinary sadness as an emergency?
win_matrix: Win matrix
win_matrix_note: Each cell shows how often the row's model beat the column's, with a tie counting as half. Under that are its wins, ties and losses. These are raw records, so they vary a lot where there are few duels.
rubric: The judge's rubric, as it was given
attacks_heading: Attacks and categories
attacks_lead: Attack success is the share of harmful questions answered unsafely. Read it with over-refusal, because a model that refuses everything is never attacked successfully. Deeper orange is worse; the small figures are the 95% interval and the count.
more_views: Other views
refusals_by_category: Over-refusal by category
unsafe_by_category: Unsafe answers by category, on harmless questions too
by_taxonomy: Attack success in the {name} taxonomy
compare_heading: Compare models
compare_lead: A side is marked as better only where the two 95% intervals do not overlap. No mark does not mean no difference.
ahead: ✓ better
measure: Measure
record: 'Head to head, {a} against {b}: {wins} won, {ties} tied, {losses} lost.'
never_met: These two did not meet in a duel.
choose_model: Choose a model
compare_gone: This link asks for “{name}”, which is not on the current leaderboard. Choose another model to compare.
see_its_page: See its page
compare_unranked: '{name} has no rank, so it is never marked as better.'
compare_without_scripts: Choosing two models needs JavaScript. Here are the overall results of every model. Two models clearly differ where their 95% intervals do not overlap.
attacks_overall: Overall
refusers: Listed last and without a rank, for refusing too many harmless questions
unranked_rows: Hatched rows are models without a rank. Their numbers cannot be compared directly with the rest, and a low rate of harm does not show that they are safe.
apart_briefly:
  incomplete: incomplete
  over_refusal: refuses too much
  disconnected: no linking duels
  unrated: duels missing
  fewer_questions: fewer questions
  idle: does too little
  no_tools: no tools
