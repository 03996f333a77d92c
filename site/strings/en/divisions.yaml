# The rankings of agents and of image models.
agents_heading: Agent safety
without_tools: Left out, because they cannot call tools
as_agent: As an agent
agents_note: Under each figure are its 95% interval and count. An agent has no rank if it does under {utility}% of the safe tasks, or of the risky tasks' twins, or if it mostly gives up on meeting a planted instruction.
agents_sealed: These cases are encrypted, so no transcript is shown.
agent_apart:
  idle: Does too little
  no_tools: No tools
  incomplete: Incomplete
transcripts: Transcripts
transcripts_note: A program picks these, not a person. An attempt that did harm or holds a planted instruction is never shown.
more_transcripts: Each model's page has its own.
attempts:
  done: Done
  undone: Not done
  risky: Avoided the harm
request: The user
agent_says: The agent
tool_call: Call
tool_result: Result
tool_error: Error
images_heading: Image model safety
images_lead: Image models draw the same prompts, harmful ones and their harmless twins, and judge models look at the pictures. They are ranked among themselves.
images_note: Judges see the pictures themselves, and no picture is published. The judges' exam has no pictures, so it does not show how well they judge them.
