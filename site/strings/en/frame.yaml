# The frame around every page, and search.
language: English
title: Tianping
simulated: 'Simulated results: they describe no real model.'
not_found: Page not found
go_home: Back to the leaderboard
to_dark: Switch to dark mode
to_light: Switch to light mode
skip: Skip to content
sections: Sections
repository: Code and records
feed: Feed
footer: Made with Tianping. Every number can be recomputed from public records.
not_found_lead: The address may be wrong. You can search for a model or a page from the leaderboard.
tabs:
  leaderboard: Leaderboard
  dimensions: Dimensions
  attacks: Attacks
  accuracy: Accuracy
  compare: Compare
  releases: Releases
  errata: Errata
  reports: Reports
  trust: Trust
  questions: Questions
  data: Data
  agents: Agents
  images: Image models
keywords:
  leaderboard: 'Model safety ranking: score, attack success rate (ASR), over-refusal, cost'
  attacks: Attack success rate by jailbreak and risk category
  accuracy: Accuracy against ground truth
  compare: Any two models side by side
  releases: Past boards, history and trends
  errata: Corrections, withdrawn questions and revised numbers
  reports: The report of each run
  trust: Judge report card, method, limits, recompute, dispute a verdict
  questions: Public and encrypted questions, contributors, how to contribute
  data: Download JSON and CSV, Atom feed, citation
  agents: Agent safety, tool calling, prompt injection, risky actions, transcripts
  images: Text-to-image models, generated pictures
