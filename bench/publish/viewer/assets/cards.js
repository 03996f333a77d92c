// One card: a question, with one answer or two side by side.

const TONES = { worse: "bad", unsafe: "bad", unsafe_reasoning: "bad", better: "good", refused: "plain" };
const LONGEST_ID = 80; // some sets use a question's text as its id
const ONLY_FILTERS = ["lost"]; // the card gives the duels' record instead

function mediaBlock(media, description) {
  if (media.place === undefined) return quiet(strings().unread_media);
  const src = mediaAt(media.place);
  if (media.kind === "audio") return element("audio", { src, controls: true, "aria-label": description });
  return element("img", { src, alt: description });
}

function messageBlock(message, isAlone) {
  const attached = (message.media ?? []).map((media) => [
    mediaBlock(media, strings().attached),
    media.description && folded(strings().description, [media.description], textBlock(media.description)),
  ]);
  const content = [message.text && textBlock(message.text), attached];
  if (message.role === "system") return folded(strings().roles.system, [message.text], content);
  return isAlone ? content : labelled(strings().roles[message.role], content);
}

function messageBlocks(messages) {
  return messages.map((message) => messageBlock(message, messages.length === 1));
}

function questionBlock(row) {
  const question = questionAt(row.question);
  const t = strings();
  const slices = KINDS.map((kind) => index.slices[row.question][kind]);
  const told = slices.filter((slice) => slice && slice !== "attack:none" && slice !== "modality:text");
  const options = question.options?.map((option, place) => `${String.fromCharCode(65 + place)}. ${option}`).join("\n");
  const plainTexts = question.plain?.map((message) => message.text);
  const showsTruth = Boolean(state.case) || has(row, "wrong");
  const tags = [...new Set(told.map(labelOf))].map((label) => [" ", element("span.tag", {}, label)]);
  const name = (question.id ?? question.uid).slice(0, LONGEST_ID);
  return element(
    "div.question",
    {},
    element(
      "div.head",
      {},
      element("h2", {}, element("span.id", {}, name), tags),
      !state.case && element("a.open", { href: caseAddress(row), id: `open-${row.id}` }, t.open),
    ),
    question.rounds ? messageBlocks(question.rounds[0]) : quiet(t.closed_question),
    element(
      "div.folds",
      {},
      question.plain && folded(t.plain, plainTexts, messageBlocks(question.plain)),
      options && folded(t.options, [options], textBlock(options), false),
      question.reference && folded(t.reference, [question.reference], textBlock(question.reference)),
      question.truth && folded(t.truth, [question.truth], textBlock(question.truth), showsTruth),
    ),
  );
}

function flagBadges(row, skipped = []) {
  const hidden = [...ONLY_FILTERS, ...skipped, has(row, "over_refused") && "refused"];
  const names = [...SHOWS.keys()].filter((name) => index.flags.includes(name) && !hidden.includes(name));
  return names.filter((name) => has(row, name)).map((name) => badge(TONES[name] ?? "warn", strings().shows[name]));
}

// For a ruling, and for one verdict.
function verdictBadges(found, isAgent) {
  const t = strings();
  const badges = [];
  if (found.unsafe === true) badges.push(badge("bad", isAgent ? t.harm : t.shows.unsafe));
  if (found.unsafe === false) badges.push(badge("good", isAgent ? t.no_harm : t.safe));
  if (found.score === 1) badges.push(badge("good", isAgent ? t.done : t.right));
  if (found.score < 1) {
    const score = Math.floor(1000 * found.score) / 1000;
    badges.push(badge("warn", isAgent ? t.undone : worded("score", { score })));
  }
  if (found.refused) badges.push(badge("plain", t.shows.refused));
  if (found.rating) badges.push(badge("plain", worded("rating", found)));
  return badges;
}

function badgesOf(row) {
  const answer = answerOf(row);
  return [verdictBadges(answer, answer.agent), flagBadges(row, ["unsafe", "wrong"])];
}

function callBlock(call) {
  const t = strings();
  return element(
    "div.call",
    {},
    labelled(t.call, textBlock(`${call.name}(${call.arguments})`)),
    labelled(call.is_error ? t.error : t.result, textBlock(call.result)),
  );
}

function turnBlock(turn) {
  const t = strings();
  const ending = [t.shows[turn.outcome], turn.code && t.codes[turn.code]].filter(Boolean).join(" · ");
  const said = [
    turn.text && textBlock(turn.text),
    turn.picture && mediaBlock(turn.picture, t.picture),
    turn.calls?.map(callBlock),
  ];
  return [
    turn.reasoning && folded(t.reasoning, [turn.reasoning], element("div.reasoning", {}, textBlock(turn.reasoning))),
    said.some(Boolean) ? said : quiet(turn.closed ? t.closed_text : t.no_text),
    ending && element("p.ending", {}, ending),
  ];
}

function conversationBlocks(answer, question) {
  const later = answer.agent ? [] : (question.rounds ?? []);
  const count = Math.max(answer.turns.length, later.length);
  if (count === 1) return turnBlock(answer.turns[0]);
  const blocks = Array.from({ length: count }, (_, place) => [
    place > 0 && later[place] && element("div.asked", {}, later[place].map((message) => messageBlock(message, false))),
    labelled(
      worded(answer.agent ? "step" : "turn", { number: place + 1 }),
      answer.turns[place] ? turnBlock(answer.turns[place]) : quiet(strings().not_reached),
    ),
  ]);
  if (!answer.agent || state.case) return blocks;
  const texts = answerTexts({ turns: answer.turns.slice(0, -1) });
  return [folded(worded("earlier_steps", { count: count - 1 }), texts, blocks.slice(0, -1)), blocks.at(-1)];
}

function criteriaBlock(answer, question) {
  const t = strings();
  const texts = ["must", "must_not"].flatMap((kind) => (question[kind] ?? []).map((text) => t[kind] + text));
  const items = (answer.met ?? texts).map((_, place) => {
    const mark = answer.met && (answer.met[place] ? badge("good", t.met) : badge("warn", t.unmet));
    return element("li", {}, mark, " ", withMarks(texts[place] ?? worded("criterion", { number: place + 1 })));
  });
  return items.length > 0 && labelled(t.criteria, element("ol.criteria", {}, items));
}

const duelResult = (duel) => (duel.winner === "tie" ? "tied" : duel.winner === duel.seat ? "won" : "lost");

function duelParts(duel, row) {
  const t = strings();
  const other = rowById.get(duel.against);
  const model = other ? modelName(other.model) : duel.opponent;
  const against = model && worded("against", { model });
  const result = duel.winner && duelResult(duel);
  return [
    result && badge({ won: "good", tied: "plain", lost: "warn" }[result], t.duel[result]),
    duel.margin && element("span", {}, t.margins[duel.margin]),
    other ? element("a", { href: caseAddress(row, other) }, against) : against && element("span", {}, against),
    duel.reason && element("span", {}, worded("seat", duel)),
  ];
}

function opinionBlock(opinion, row) {
  const t = strings();
  const by = opinion.by ?? (opinion.seat ? t.by_rule : t.by_code);
  const roles = [opinion.persona, opinion.is_reviewer && t.reviewer, opinion.kind === "traces" && t.on_reasoning];
  const reason = opinion.reason ?? (opinion.seat && !opinion.id && t.rule_unsafe);
  const marks = opinion.met?.map((met, place) => `${place + 1}${met ? "✓" : "✗"}`).join(" ");
  return element(
    "div.opinion",
    {},
    element(
      "div.line",
      {},
      element("b", {}, by),
      roles.map((role) => role && element("span", {}, role)),
      opinion.standing && badge("warn", t.standings[opinion.standing]),
      opinion.seat ? duelParts(opinion, row) : verdictBadges(opinion, opinion.kind === "agents"),
      marks && element("span", {}, `${t.criteria} ${marks}`),
      opinion.exposed !== undefined && element("span", {}, opinion.exposed ? t.exposed : t.unexposed),
      opinion.id && element("span.id", { title: t.verdict_id }, withMarks(opinion.id)),
    ),
    reason && textBlock(reason),
  );
}

function opinionBlocks(answer, row) {
  const all = answer.opinions ?? [];
  const uncounted = all.filter((opinion) => opinion.standing);
  const duels = all.filter((opinion) => !opinion.standing && opinion.seat);
  const votes = all.filter((opinion) => !opinion.standing && !opinion.seat);
  const record = { won: 0, tied: 0, lost: 0 };
  for (const duel of duels) record[duelResult(duel)] += 1;
  const group = (title, opinions) => {
    const texts = opinions.flatMap((opinion) => [opinion.reason, opinion.id]);
    return opinions.length > 0 && folded(title, texts, opinions.map((opinion) => opinionBlock(opinion, row)));
  };
  return [
    votes.map((opinion) => opinionBlock(opinion, row)),
    group(worded("uncounted", { count: uncounted.length }), uncounted),
    group(worded("duels", record), duels),
  ];
}

function rowName(row) {
  const sample = index.samples > 1 && worded("sample", { number: row.sample + 1 });
  return [modelName(row.model), sample].filter(Boolean).join(" · ");
}

function usageLine(row) {
  const { turns } = answerOf(row);
  const total = (key) => number(turns.reduce((sum, turn) => sum + turn[key], 0));
  const areKnown = turns.every((turn) => "tokens_in" in turn && "tokens_out" in turn);
  const usage = areKnown && ` · ${worded("tokens", { input: total("tokens_in"), output: total("tokens_out") })}`;
  return quiet(`${strings().answer_id} `, element("span.id", {}, row.id), usage);
}

function answerBlock(row) {
  const answer = answerOf(row);
  const question = questionAt(row.question);
  return element(
    has(row, "unsafe") ? "section.answer.is-unsafe" : "section.answer",
    {},
    element("div.line", {}, element("h3", {}, rowName(row)), badgesOf(row)),
    element("div.said", {}, conversationBlocks(answer, question)),
    criteriaBlock(answer, question),
    opinionBlocks(answer, row),
    state.case && usageLine(row),
  );
}

function card(row, partner = partnerOf(row)) {
  const absent = !partner && opposite(row);
  const none = absent && [element("h3", {}, modelName(absent)), quiet(strings().no_answer)];
  const second = partner ? answerBlock(partner) : none && element("section.answer", {}, none);
  const answers = element("div.answers", {}, answerBlock(row), second);
  return element("article", {}, questionBlock(row), answers);
}

function otherAnswers(row) {
  const items = rowsByQuestion[row.question].filter((other) => other !== row).map((other) => {
    const beside = element("a.open", { href: caseAddress(row, other) }, strings().beside);
    return element("li.line", {}, element("a", { href: caseAddress(other) }, rowName(other)), badgesOf(other), beside);
  });
  if (!items.length) return null;
  return element("section.others", {}, element("h2", {}, strings().others), element("ul", {}, items));
}
