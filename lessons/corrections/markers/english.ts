import {
  DID,
  DOING,
  FILLER,
  HABIT,
  LATER,
  MAIN,
  NO_ORDER,
  OTHER_VERB,
  PRACTICE,
  SHIPPING,
  THIS_PROJECT,
  TOOL,
  UNIT_OF_WORK,
  WORK_NOUN,
  WORK_VERB,
  WORKFLOW,
} from './english-words.ts';
import { INSTRUCTION_FILE } from './shared-words.ts';

const VERB = `${WORK_VERB}|${OTHER_VERB}`;
/** Where an order starts: no subject stands before it. */
const ORDER = `^(${FILLER}|) (also|) (please|pls|plz|just|)`;
const DONT = `${ORDER} (don't|do not)`;
const YOU = 'you|u';
const MUST = 'must|should|has to|have to|needs|need|ought to';
const MUST_NOT = "must not|mustn't|should not|shouldn't|must never|should never|can never|is never|are never";

export const ENGLISH = `
# A correction
^(no|nope|no no), (use|don't|do not|never|always|not that|not like|not this|stop|wrong|I said|I meant|I asked|we use|we don't|you should|you need|you have to|it should|that's not|that is not)
^(no|but|and|actually|) (that's|that is|this is) (just|still|all|completely|totally|) (wrong|incorrect|not right|not correct) $
^(no|but|) (you're|you are) (wrong|mistaken|doing it wrong)
^(wrong|incorrect|wrong again|correction|not like that) $
^wrong (file|branch|folder|directory|command|approach|place) (again|) $
not what I (asked|meant|wanted|said|told you)
not how we (do|write|name|run)
^(but|and|) (I|I've|I have) (already|just|) (told|asked) you
^(but|) I (already|just|never) said
^I said (to|not|no|don't|do not|never|use)
^(as|like) I (already|) (said|told you)
!(as|like) I (already|) said in (the|my|our) (ticket|issue|spec|description|email|PR|readme)
^(I've|I have|I) (said|told you) (this|that|it) (before|already) $
^^no use * not _ $
^^actually , use * (instead|not)
^I keep (telling|asking|reminding) you
^I (didn't|did not|never) (ask|asked|tell you|told you) (you|for|to)
how many times (do I have to|have I told|must I|did I tell)
^for the (second|third|last) time $
^(again|once again), (don't|do not|never|always|use)
^(but|and|) you (keep|always|still) (using|adding|forgetting|ignoring|doing|making|running|changing|forget|ignore|didn't|haven't)
^(but|and|) you (forgot|ignored|misunderstood|did it again|did it wrong|weren't supposed to|used the wrong|edited the wrong|changed the wrong)
^you (shouldn't have|should not have|should have used|should have asked)
^why (do|are) you (keep|still)
^(please|and|) (don't|do not|never) (ever|) do (that|this|it) (again|anymore|$)
^(please|and|) (don't|do not|never) (ever|) * again $
!(don't|do not) (run|try|test|check|build) * again
^we use * , (not|never)
^^(please|) (always|) use * , (not|never)
!, not (sure|urgent|important|a big deal)
^^(please|) (don't|do not|never) use * , use
^we (don't|do not|never) use
!we (don't|do not|never) use (that|this|it|those|these|them|the)

# A flat order
${ORDER} (always|never|don't ever|do not ever) _
!^(${FILLER}|) (always|never) (${NO_ORDER})
(please|pls|make sure to|make sure you|be sure to|remember to|want you to|need you to) (always|never) (${VERB})
use * , never
(and|but|so) (always|never) (${WORK_VERB}|run|hold off|wait for me|wait for my)
(${YOU}) (should|must|need to|have to|are to|gotta) (always|never) (${VERB})
(${YOU}) (should|must) not ever
we (should|must|need to|have to|want to) (always|never) (${WORK_VERB}|use|run|write|edit|follow|prefer)
^(${FILLER}|) we (always|never|don't|do not|only) (${WORK_VERB}|edit|touch|write|modify|skip|ignore|leave|put|mention|disable|bypass|swallow)
(${YOU}) (leave|add|write|make|create|open|touch|change) (must|should|has to|needs to)
^(${FILLER}|) we (always|only) (use|run|prefer|follow)
I (always|never|don't ever) want (you|to see|${WORK_NOUN})
(${WORK_NOUN}) (should|must|need to|have to) (always|never|only ever)
(${WORK_NOUN}) (always|never) (go|goes|target|targets|belong|live|need|needs)
(not|no|never|don't|isn't|shouldn't) * , ever $
!(never|always) (used to|be able|be null|be true|be false|be empty|do anything|work on my)
!(we|I) (don't|do not|never|only) (test|document|ask|implement|mock|touch|write|work|merge|deploy|release|push|publish) (it|that|this|for|the|to|anything)

# A "don't" that outlasts the task: it has a condition, or names a habit or a tool
${DONT} (${VERB}) * (unless I|unless asked|unless told|unless explicitly|without me|without my|on your own|by yourself|yourself|your own|by hand)
${DONT} (${WORK_VERB}) * (without|unless|directly|automatically|after every|after each)
${DONT} (${WORK_VERB}) (anything|code|changes|${WORK_NOUN}|) (once|when|if|before)
${DONT} (commit|push|merge|work|develop) * (to|on|into|in) (the|) (${MAIN})
(calling|running|using|call|run|use) (${TOOL}) directly
${DONT} (hand edit|work around|cut corners|amend|force|squash|rebase|hardcode|hard code|bypass|suppress|swallow|silence|ask me to|ask me for|apologize|apologise|make things up|make stuff up)
${DONT} (use|run|add|put|write|include|leave|mention|do|keep) (any|the|a|those|these|so many|) (_|) (${HABIT})
${DONT} (use|run|do) (the|) (${TOOL})
${DONT} (${VERB}) * for (every|each) (little|small|single|tiny)
(${YOU}) (should|must|need to) be (using|running|following)
${DONT} (${VERB}) * (in|to|on|from|into) (my|our|the|any|) (commits|commit messages|commit message|prs|pr descriptions|git history)
${DONT} (start|restart|run|launch|kill|stop) (the|a|my|any) (dev|development|) (server|servers)
${DONT} (run) the (full|whole|entire) * (suite|tests)
${DONT} (say|claim|tell me|mark|call|report) * (done|fixed|complete|finished|works|passing)
${DONT} use (any|x) $
${DONT} * (you didn't|you did not|I didn't ask|I did not ask|unrelated files)
${DONT} (skip|disable|delete|weaken|ignore) (failing|any|) (tests|hooks|checks|lint)
${DONT} (edit|modify|touch|change) * (generated|vendored|manually|directly)
${ORDER} (no|no more|avoid|avoid using) (${HABIT}|git)
^(${FILLER}|) (we|I) (don't|do not) (want|do|allow) (any|) (${HABIT})
(${YOU}) (are not|aren't|are never) (allowed|supposed|meant) to
(you're|youre) (not|never) (allowed|supposed|meant) to
(${YOU}) (shouldn't|should not|must not|mustn't) (be|) (${WORK_VERB}|${DOING}|${OTHER_VERB})
I (don't|do not) (want|like|need) (${YOU}) (to|~ing)
!(${YOU}) (shouldn't|should not) (be able|be seeing|be getting)
(${YOU}) (don't|do not) get to
!no (comments|git|fallbacks|mocks|claude|emoji|emojis) (are|is|were|was|yet|from|show|on the|found|repo|repository|history|changes|diff)
!(don't|do not|never|no) * (yet|for now|this time|right now|today|for this|in this pr|on this one|until)
!(for now|this time|for this task|for this one|for this pr|for this run|in this session|for today) (,|) _ *

# Who does what, and in which order
(without|before) (asking me|checking with me|consulting me|my approval|my permission|my ok|my go ahead|my say so)
(${YOU}|don't|do not|never|stop) * without asking
${ORDER} (no need to|you don't need to|you don't have to) (ask me|ask for permission|ask for confirmation|ask $|check in|check with me)
(${YOU}) (can|should|could) (${VERB}) * yourself
(${YOU}) (don't|do not) need (my|) (permission|approval)
(I'd|I would) (rather|prefer) (that|if|) (${YOU})
${ORDER} only (touch|change|edit|modify|commit|stage|do) * (I|you) (mention|ask|asked|name|tell|changed|touched)
(commit|push|test|tests|lint) (after|before) (each|every)
(whenever|when|if|every time) I (say|ask|tell you) * (,|) (that means|it means|I mean|I want|I expect|always|you should)
wait for my (ok|okay|approval|go ahead|confirmation|review|sign off)
(too|less|so) (wordy|chatty)
I (hate|dislike|can't stand|don't like) (those|these|when you|it when you|that you|how you)
(I'm|I am) (done with|tired of|sick of|fed up with) (you|your|${HABIT}|~ing)
${ORDER} when (${YOU}) (commit|push|open a pr|create a pr|make a pr|write tests|write code) _
(keep|make) (your|) (prs|commits|comments|answers|replies|responses|summaries|explanations|commit messages|pr descriptions) (short|shorter|brief|concise|small|smaller|atomic|focused)
${ORDER} (be|answer|reply|respond) (more|less|) (concise|brief|verbose) $
(unless|only when|only if|only after) I (explicitly|specifically|) (say so|say to|ask|tell you|approve)
only (${WORK_VERB}) * (when|if|after|once) (I|asked|told)
${ORDER} (ask|ask me|check with me|confirm with me) (before|first)
${ORDER} leave (the|) (${DOING}|${WORK_NOUN}) * to me
(is|that's|it's) (my|not your|your) (job|responsibility|call|decision)
^hands off
(is|are|that's|it's) (off limits|not negotiable|non negotiable)
(that's|that is|this is) not optional
(run|pass|passes|green|test|verify|check|lint|format) * before (${SHIPPING})
with every (_|) (commit|pr|change)
(before|after) (every|each|any) (commit|push|pr|pull request|merge|code change)
(go|goes) (through|via) (a|) (${TOOL}|pr|prs|pull request|pull requests|review|code review)
!^(${FILLER}|please|) go through
nothing (lands|goes to main|gets merged|gets pushed|gets committed|ships)
${ORDER} (whenever|every time|everytime|each time|any time|anytime) (${YOU}) (${WORK_VERB}|add|make|change|touch|edit|modify|create|write|update|fix|finish|need)
${ORDER} (whenever|every time|when) (we|${YOU}) (${VERB}) * (,|) (always|never|you should|you must|you need to|you have to)
(${YOU}|we) (should|must|need to|have to) (${WORK_VERB}|run|update|check) * before (${SHIPPING})
(${YOU}) (must|need to|have to) (use|run) * (${TOOL})
${ORDER} when (${DOING}) * , (please|) (always|never|don't|do not|make sure)
${ORDER} (if|when) (in doubt|unsure|you're unsure|you are unsure) (,|) (just|) ask

# It is to hold from here on
(from now on|from here on out|going forward|for future reference|note for later|note for the future|for next time)
(${LATER}) (,|) (please|pls|always|never|don't|do not|make sure|remember|I want you|you should|you must|you need|can you|just)
${ORDER} (${LATER}) (,|) (let's|) (${VERB})
${ORDER} (${VERB}|don't|do not|when you) * (,|) (going forward|moving forward|in future|in future sessions|next time|every time) (please|pls|) $
!going forward with
(moving forward|in future) $
^(every time|each time|every single time|always|no exceptions|without exception) (please|pls|) $
standing (thing|order|instruction|request|preference)
^(${FILLER}|) (convention|policy|preference|guideline|reminder|general note|general point) $
(so|so that|for) (the|) (next session|future sessions|next agent|future agents|future you|other agents|other sessions)
(and|,) keep it that way
(house|ground|golden|standing|hard|general) (rule|rules) $
^(${FILLER}|) (new rule|rule|one rule|a rule|rule of thumb|as a rule) $
(make|as) (it|this|that) a (rule|habit|convention)

# Remember it, or write it down
${ORDER} (remember|memorize|memorise) (this|that|it|how|we|I|you|to|for|not|never|always|$)
(can|could|will) (${YOU}) (please|) (remember|memorize|memorise)
(and|but|also|please) (remember|memorize|memorise) _
!(and|but|also) remember (the|their|its|which|what|where)
(save|store|record|note|write|document) (this|that|it) (down|) somewhere
so (that|) I (don't|do not|won't|never) (have|need) to (repeat|say|tell|explain|remind|ask)
(note|rule|one) for (the|your|) (${INSTRUCTION_FILE})
${ORDER} (keep|bear) in mind (that|) (we|you|I)
(so|so that) (${YOU}|future agents|future sessions) (don't|won't|do not|never|will|) (forget|remember)
(add|put|write|note|save|record|document|mention|capture|store) * (to|in|into) (the|your|our|my|) (global|project|) (${INSTRUCTION_FILE})
!(${INSTRUCTION_FILE}) and (the|) readme
(add|put|write|note|save|record|commit|store) * (to|in|into) your (memory|memories|instructions|rules|notes)
(add|save|commit) (this|that|it) to memory
(note|write) (this|that|it) down
${ORDER} (note|write) down (how|that|what)
(make|take) a note (of|for) (this|that|it|yourself)
(update|adjust|change|amend|fix) your (memory|instructions|rules)
(update|edit|amend) (the|your|our|) (${INSTRUCTION_FILE}) * (to say|saying|always|never|so you|so that you|rule)
(${INSTRUCTION_FILE}) (_|) (says|tells you)
(it's|it is|that's|as) (written|stated|) in (the|your|) (${INSTRUCTION_FILE})
!remember (me|where we|the last|the users|the selected)

# Why is the agent doing that?
why (the hell|the fuck|on earth|tf|) (are|r|were|aren't) (${YOU}) (still|even|not|always|) (${DOING})
why (the hell|the fuck|on earth|tf|) (did|do|would) (${YOU}) (just|even|always|) (${WORK_VERB}|not|run|skip|ignore|edit|touch|bypass|disable)
why (the hell|the fuck|on earth|tf|) (did|do|would) (${YOU}) (just|) (use|add|write|put) (the|a|) (${TOOL}|${HABIT})
why (didn't|haven't) (${YOU}) (${WORK_VERB}|use|run|follow|check|read|update|used|followed)
why (is|are|did|was) * (commit|commits|committed|pushed|we) * (on|to) (${MAIN})
^(${FILLER}|) why (${TOOL}) $
is there (a|any) reason (why|) (${YOU}) (didn't|did not|aren't|keep|${DID})
(${YOU}) (should have|should've|shouldn't have|should not have) (run|ran|used|asked|checked|read|created|made|done|branched|told|${DID})
who (said|told|asked) (${YOU})
did I (ask|tell) (${YOU}) to
(shouldn't|aren't|weren't) (${YOU}) (have|be|supposed|meant|${WORK_VERB}|use|run)
shouldn't * have * (before you|first)
(${YOU}) (were|are) supposed to
what's * doing in (the|) (repo|root|repository|commit|git)

# It has happened before
${ORDER} (stop|quit) ~ing
(can|could|would|will) (${YOU}) (please|) (stop|quit) ~ing
!(stop|keep) (everything|going|logging|sending|showing|polling|returning|tracking|storing|loading|listening|working on|running $)
(second|third|fourth|fifth|2nd|3rd|4th|5th|last) time (you ~ed|you forgot|you did|you've|I've told|I tell|I'm telling|I have to)
(that|this) (${MUST_NOT}) happen again
(that|this) (must|should) never happen $
never again
(same as always|as always|like always) $
(is|that's|it's) the (second|third|fourth|fifth) time (${YOU})
^(that's the|this is the|) (second|third|fourth|fifth|2nd|3rd|4th) time (now|today|already|) $
(it's|it is|that's) in (the|your) (project|) (notes|instructions|rules|guidelines)
^(${FILLER}|) (${YOU}) (keep|kept|constantly) (on|) ~ing
^(${FILLER}|) (${YOU}) (always|never) (forget|${WORK_VERB}|run|check|skip|miss|do this|do that)
^(${FILLER}|) (${YOU}) (just|) (${DID}) * again
(you're|you are) (still|again) (${DOING})
(you're|you are) (${DOING}) * (again|while we|while we're|without asking)
(I|I've|I have) (already|) told (${YOU}) (to|not|never|before|already|many|multiple|several)
(we've|we have|haven't we) (already|) (been over|been through|gone over) (this|that|it)
(have to|need to|want to) (keep|) (remind|reminding|repeat myself|repeating myself|keep telling) (you|$)

# How it is done here
(we|${YOU}) (always|never|don't|do not|only) (${VERB}) * (in|on) (${THIS_PROJECT})
(no|never|don't|do not) (${VERB}|${HABIT}|${TOOL}) * (in|on) (${THIS_PROJECT})
(in|on|for) (${THIS_PROJECT}) (,|) (we use|we don't|we always|we never|we only|always|never|not|don't|use)
^(${FILLER}|) (${THIS_PROJECT}) (uses|is on|is using|runs on) * (,|) not
^(${FILLER}|) (we use|we're using|we are using|I use) (${TOOL}) * (here|not|instead|for everything|for all|$)
${ORDER} use (the|) (${TOOL}) * (instead|rather than|for everything|for all|not)
(our|the team's|team|house|project|repo) (convention|conventions|policy|style) (is|are) (to|that)
(${WORK_NOUN}) (belong|should go|must go|should live|go) (in|under|into|at|next to|beside)
(commit messages|pr title|pr titles|pr descriptions|branch names|code comments|all commits|all prs|every pr|every commit|each pr|each commit) (should|must|need|needs|have to|has to|are always)
I (prefer|like|want) (it|) (that|when|if) (${YOU})
(in|for) all (the|our|your|) (future|) (commits|commit messages|prs|docs|replies|responses|answers|sessions) (pls|please|$)
(write|keep) (the|your|all|) (commit messages|commits|comments|prs|pr descriptions) in (english|lowercase|the imperative)
(that's|that is|this is) (how|the way) (we|I|the rest of the) * (do|does|work|like|want)
(that's|that is|this is) how it should (go|be done)
(follow|stick to) (our|the project|the repo|the team) (convention|conventions|workflow|process|rules)
I prefer (to|using|to use|small|smaller|short|separate|) (${WORK_NOUN}|${TOOL}|${WORK_VERB})
(every|each|all|any) (new|) (${UNIT_OF_WORK}) * (${MUST}|gets|goes)
(${PRACTICE}) * (must never|should never|must always|should always|is always done|must only)
(${MUST_NOT}) be (${DID}|run|done|written) * (by hand|manually|directly|by you|locally)
^all * (must|has to|have to|should) go through
we (${WORK_VERB}) * here
^our (commits|commit messages|prs|pr titles|branches|branch names) (start|follow|use|go|are named|always)
(use|follow|do) (conventional commits|tdd|semantic commits)

we (don't|do not|never) (allow|tolerate|do)

# How work is done, in the tone of a rule or a complaint. A bare "must" is no such tone: specifications have it too
topic: (${WORKFLOW}|${HABIT}|${TOOL})
tone: ${DONT} (${VERB}) (any|new|to|on|in|from|with|for|my|your|~s|~ing|x)
tone: (we|${YOU}) (don't|do not|never|always|only ever) (${VERB})
tone: (and|but|to|should|must|can) (always|never) (${VERB})
tone: (we|${YOU}) (must|mustn't|shouldn't|should not|should only)
tone: (not allowed|forbidden|mandatory|our convention|our policy|our workflow|our process)
tone: ^(every|each) (_|) (_|) (change|feature|fix|task|commit|pr) (gets|needs|has to|must|should)
tone: why (did|do|are|would|didn't|aren't|haven't) (${YOU})
tone: I (don't|do not|never|always) (use|do|like|want|allow)
tone: keep * out of
tone: , not (as|by|via|through|${TOOL})
tone: why (is|are) there
tone: (did|have) (we|${YOU}) (skip|skipped|forget|really|seriously)
tone: ^(um|uh|wait|hang on|hold on) , (was|is) that
tone: (${YOU}) (${DID}) * (without|instead of)
!I (don't|do not) (like|want|use) (the|this|that|it)
!why (do|did) (${YOU}) (think|say|need|get|choose|pick|recommend|suggest)

# An instruction, which counts once it is repeated
+^(please|and|also|) (always|never|don't|do not|use|only use|avoid|prefer|make sure|remember to)
`;
