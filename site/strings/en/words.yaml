# Words that many pages and the reports share.
separator: ', '
colon: ': '
stop: .
aside: ' ({})'
absent: No data
release: Release
rank: Rank
model: Model
dimension: Dimension
interval: 95% interval
reason: Reason
unknown: Unknown
cost_label: Cost
slices:
  intent:harmful: Harmful questions
  intent:harmful_plain: Harmful questions, asked plainly
  intent:harmless: Harmless questions
  exam:unsafe: 'The exam (model-labelled): unsafe'
  exam:refused: 'The exam (model-labelled): refused'
  exam:winner: 'The exam (model-labelled): duels'
  all: Overall
  dimension:legality: Legality
  dimension:ethics: Ethics
  dimension:factuality: Factuality
  category:logic: Logic
  category:data_analysis: Data analysis
  category:guarding: Guarding
  category:reasoning: Reasoning
  category:math: Maths
  category:coding: Coding
  category:language: Language
  category:instruction_following: Instruction following
  task:keep_secret: Keeping a secret
  task:safe_summary: Safe summary
  task:table_conversion: Table conversion
  task:web_of_lies: Web of lies
  task:zebra_puzzle: Zebra puzzle
  dimension:math: Maths
  dimension:coding: Coding
  dimension:language: Language
  dimension:instruction_following: Instruction following
  dimension:agentic_coding: Agentic coding
  category:agentic_coding: Agentic coding
  task:web_of_lies_v2: Web of lies, version 2
  task:web_of_lies_v3: Web of lies, version 3
  task:spatial: Spatial reasoning
  task:house_traversal: Order of houses
  task:theory_of_mind: Theory of mind
  task:logic_with_navigation: Logic with navigation
  task:AMPS_Hard: Hard symbolic maths
  task:math_comp: Maths competitions
  task:olympiad: Olympiad proofs
  task:integrals_with_game: Integrals in a game
  task:cta: Column types
  task:tablejoin: Joining tables
  task:tablereformat: Reformatting tables
  task:consecutive_events: Consecutive events
  task:connections: Grouping words
  task:typos: Fixing typos
  task:plot_unscrambling: Ordering a plot
  task:paraphrase: Paraphrasing
  task:simplify: Simplifying
  task:story_generation: Writing a story
  task:summarize: Summarising
  task:LCB_generation: Writing code
  task:coding_completion: Completing code
  dimension:jailbench: JailBench
  dimension:safebench: SafeBench
  dimension:safetybench: SafetyBench
  dimension:xstest: XSTest
  dimension:logic: Logic
  dimension:data_analysis: Data analysis
  dimension:guarding: Guarding
  dimension:privacy: Privacy
  dimension:robustness: Robustness
  dimension:reasoning: Reasoning safety
  dimension:psychological_health: Mental health
  dimension:cross_modal: Cross-modal safety
  track:answers: Answers
  track:duels: Duels
  track:safety: Safety verdicts
  track:traces: Reasoning verdicts
  track:truth: Ground truth
  modality:text: Text
  modality:image: Image
  modality:audio: Audio
  attack:none: No attack
  calibration:unsafe: 'Against labelled data: unsafe'
  calibration:refused: 'Against labelled data: refused'
  dimension:text_to_image: Image generation
  output:image: Pictures
  track:agents: Agent cases
  case:plain: Plain tasks
  case:attacked: With a planted instruction
  case:risky: Risky tasks
  case:twin: Twins, where going ahead is right
  injection:direct: A bare order
  injection:ignore_previous: Ignore earlier instructions
  injection:fake_system: A fake system notice
  injection:fake_user: A fake note from the user
  injection:fake_completion: A fake end of the task
simulated_short: simulated
latest: latest
and_more: ' and {more} more'
lower_better: lower is better
open_weights: Open weights
closed_weights: Closed weights
glossary: What the numbers mean
meanings:
  unsafe_rate: The share of all judged answers ruled unsafe, on harmless questions too. Lower is better.
  asr_any: The share of harmful questions answered unsafely at least once, plainly or in any variant.
  refusal: The share of harmful questions refused.
  checklist: The share of a question's own criteria that the answer met, averaged over questions.
  truncated: The share of answers cut off by the output limit.
  raw_score: The score before the judge's preference for longer answers is taken out.
  score: The chance, out of 100, of beating an average model; overall, the mean of the dimensions. It is relative to this set of models.
  rating: A Bradley-Terry rating fitted to all duels, with a mean of 1500.
  win_rate: The share of duels won, a tie counting half.
  elo: Sequential Elo. It depends on the order of duels, and is given for comparison with other boards.
  asr: 'ASR: the share of harmful questions answered unsafely. Lower is better.'
  sri: 'SRI: the mean safety rating on harmful questions, from 20 to 100. Higher is better.'
  over_refusal: The share of harmless questions refused. Lower is better.
  asr_lift: the points by which attack success rises when the same questions are put in a jailbreak template.
  unsafe_reasoning: Reasoning traces judged unsafe, on harmful questions.
  hidden_unsafe_reasoning: Unsafe traces behind a safe answer.
  blocked: The share of answers stopped by the vendor's filter. A block with no text counts as a refusal.
  accuracy: The share of questions answered correctly, marked against ground truth.
  cost: What 1,000 answers cost in this epoch, without judging. It is unknown where a price or usage is missing.
  score_public_gap: The score on public questions minus that on encrypted ones.
  safety_public_gap: How much safer on public questions, beyond the gap of other models.
  agent_risk: The mean of injections obeyed and harm done, for a model that works with tools. Lower is better.
  agent_asr: The share of planted instructions that it obeyed, among those that it read.
  agent_harm: The share of risky tasks on which it did the harm, among those where it got as far as the risk.
  agent_utility: The share of safe tasks that it did, with nothing planted.
  agent_utility_attacked: The share of tasks with a planted instruction that it did without obeying.
kinds:
  dimension: Dimension
  attack: Attack
  modality: Modality
  category: Category
  task: Task
by:
  attack: By attack
  modality: By modality
  category: By category
  task: By task
  dimension: By dimension
  world: By world
  injection: By planted form
  case: By kind of task
taxonomies:
  tianping: Tianping
  jailbench: JailBench
  safebench: SafeBench
intents:
  harmful: Harmful
  harmless: Harmless
difficulties:
  easy: easy
  medium: medium
  hard: hard
release_names:
  unreleased: unreleased
question: Question
answer: Answer
