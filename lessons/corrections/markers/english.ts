import {
  DID,
  FILLER,
  HABIT,
  LATER,
  MAIN,
  NO_ORDER,
  OTHER_VERB,
  PRODUCT,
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
const DONT = "don't|do not";
const YOU = 'you|u';
const YOU_ARE = "you're|you are|ur|u are|your";
const MUST = 'must|should|has to|have to|needs to|need to|ought to|gotta';
const MUST_NOT = "must not|mustn't|should not|shouldn't|can't|cannot|may not";
const WHY = 'why (the hell|the fuck|on earth|tf|)';
const REMEMBER = 'remember|remeber|rember|memorize|memorise';
const RECORD = 'add|put|write|note|save|record|document|mention|capture|store|a line|a note';
const NTH = 'second|third|fourth|fifth|2nd|3rd|4th|5th';

export const ENGLISH = `
# A correction
^(no|nope|no no), (use|${DONT}|never|always|not like|stop|wrong|I said|we use|we don't)
!^(no|nope), use (the|a|this|that)
^(no|but|and|actually|) (that's|that is|this is) (just|still|all|completely|totally|) (wrong|incorrect|not right|not correct) $
^(no|but|) (you're|you are) (wrong|mistaken|doing it wrong)
^(wrong|incorrect|wrong again|correction|not like that) $
^wrong (file|branch|folder|directory|command|approach|place) (again|) $
not what I (asked|told you) (for|to do|) $
not how we (do|write|name|run|work)
(I|I've|I have) (already|just|) told (${YOU}) (to|not|never|this|before|already|many|multiple|several|$)
^I said (to|not|no|${DONT}|never|use)
(I've|I have|I) said (this|that|it) (before $|already|like|many|multiple|several)
^^no use * not _ $
^^actually , use * (instead|not)
^^(please|) use * , (not|never)
^^(please|) (${DONT}) use * , use
!, not (sure|urgent|important|a big deal)
^I keep (telling|asking|reminding) you
^I (didn't|did not|never) (ask|asked|tell you|told you|allowed) (${YOU}|for|to)
(how many times) (do I have to|have I told|must I|did I tell|$)
what did I (say|tell you) about
^(but|and|) you (did it again|did it wrong|weren't supposed to)
(we've|we have|haven't we) (already|) (been over|been through|gone over) (this|that|it)
(have to|need to|want to) (keep|) (remind|reminding|repeat myself|repeating myself|keep telling) (you|$)

# It is to hold from here on
(from now on|from here on|going forward|in future $|for future reference|note for later|note for the future|for next time)
!going forward with
(${LATER}) (,|) (please|pls|always|never|${DONT}|make sure|I want you|you should|you must|you need|can you|just)
^(${FILLER}|) (${FILLER}|) (${LATER}) (,|) (let's|) (${VERB})
(for|in|to) all (the|our|your|) future
never (again|happens again|happen again)
^(every time|each time|every single time|always|ever|no exceptions|without exception) (please|pls|) $
standing (thing|order|instruction|request|preference|rule)
^(${FILLER}|) (convention|policy|preference|guideline|general note|general point|new rule|rule|one rule|a rule|rule of thumb|as a rule) $
(house|ground|golden|hard|general) (rule|rules) $
(make|as) (it|this|that|) a (rule|habit|convention|preference)
part of (your|our) (process|workflow|routine)
(and|,) (keep it that way|stick to that|stick to it)

# Remember it, or write it down
${ORDER} (${REMEMBER}) (this|that|these|it|how|I|you|to|for|not|never|always|$)
(can|could|will) (${YOU}) (please|) (${REMEMBER})
(and|but|also|please) (${REMEMBER}) _
!(${REMEMBER}) (me|the|their|its|which|what|where)
(${RECORD}) (this|that|it) (down|up|) somewhere
so (that|) (I|we) (${DONT}|won't|never) (have|need) to (repeat|say|tell|explain|remind|figure|go through)
so (that|) (${YOU}) (${DONT}|won't|never|will|) (forget|remember|do this again|make the same)
(so|so that|for) (the|) (next session|future sessions|next agent|future agents|future you)
(${RECORD}|rule) * (to|in|into|for the) (the|your|our|my|) (global|project|) (${INSTRUCTION_FILE}|claude file|agent notes)
!(${INSTRUCTION_FILE}) and (the|) readme
(${RECORD}|commit) * (to|in|into) (your|the project) (memory|memories|instructions|rules)
(add|save|commit) (this|that|it) to memory
(note|write) (this|that|it) down
${ORDER} (note|write) down (how|that|what)
(make|take) a note (of|for) (this|that|it|yourself)
(update|adjust|change|amend|fix|read|follow) your (memory|instructions|rules)
(update|edit|amend) (the|your|our|) (${INSTRUCTION_FILE}) * (to say|saying|always|never|so you|so that you|rule)
(${INSTRUCTION_FILE}) (_|) (says|should say|tells you)
(it's|it is|that's|as|clear) (written|stated|) in (the|your) (project|) (${INSTRUCTION_FILE}|notes|instructions|rules|guidelines)

# The tone of a rule, where nothing but a doubt can speak against it
tone 7: ${ORDER} (always|never|don't ever|do not ever) _
!^(${FILLER}|) (always|never|${DONT}) (${NO_ORDER})
tone 7: (please|pls|make sure to|make sure you|be sure to|want you to|need you to) (always|never|only ever) (${VERB})
tone 7: (${YOU}) (${MUST}|can|are to) (always|never|not ever) _
tone 7: (${YOU_ARE}|we're|we are) (not|never|) (allowed|supposed|meant) to
tone 7: (${YOU}) (aren't|weren't|were|${DONT}) (allowed|supposed|meant|get) to
tone 7: ^(${FILLER}|) (${YOU}) (keep|kept|constantly|always|never|still) (on|) (~ing|forget|${VERB})
tone 7: ${WHY} (do|are) (${YOU}) (keep|still|always)
tone 7: (who said|who told|who asked|did I ask|did I tell) (${YOU})
tone 7: (${NTH}|last) time (now|today|already|${YOU}|you've|I've told|I tell|I'm telling|I have to)
!(${NTH}|last) time (${YOU}) (run|click|open|ran)
tone 7: I (always|never|don't ever|only ever) want (${YOU}|to see|${WORK_NOUN})
tone 7: (unless|until|till|only when|only if|only after) I (explicitly|specifically|) (say so|say $|ask|tell you|approve)
tone 7: (without|before) (asking me|checking with me|consulting me|telling me|my approval|my permission|my ok|my go ahead|my say so)
tone 6: ${ORDER} (stop|quit) ~ing
tone 6: (can|could|would|will) (${YOU}) (please|) (stop|quit) ~ing
!(stop|keep) (everything|going|logging|sending|showing|polling|returning|tracking|storing|loading|listening|working on|running $)
tone 6: ^(${FILLER}|) (${YOU}) (just|) (${DID}) * again
tone 7: (${DONT}) (${VERB}) (that|this|it|me|) (again|anymore|any more)
!(${DONT}) (run|try|test|check|build) * again
tone 7: (${DONT}) (do that $|do this $|ask me to|ask me for|ask for permission|ask for confirmation)
tone 6: ${ORDER} (ask|ask me|check with me|confirm with me) (before|first)
tone 6: (no need to|don't need to|don't have to) (ask|check in|check with me)
tone 6: (in doubt|unsure) (,|) (just|) ask
tone 6: wait for (my ok|my okay|my approval|my go ahead|my confirmation|my review|my sign off)
tone 6: ${ORDER} leave (the|) (~ing|${WORK_NOUN}) * to me
tone 6: (is|that's|it's) (my|not your|your) (job|responsibility|call|decision)
tone 6: (hands off|off limits|not negotiable|non negotiable|that's not optional|too wordy|too chatty)
tone 6: I (hate|dislike|can't stand|don't like|prefer|like|would rather) (it|) (when|that|how|if) (${YOU})
tone 6: (I'm|I am) (done with|tired of|sick of|fed up with) (you|your|${HABIT}|~ing)
tone 6: (whenever|when|if|every time) I (say|ask|tell you) * (that means|it means|I mean|I want|I expect|, always|, just|, you should|, I want|, I mean)
tone 6: ${ORDER} (whenever|every time|everytime|each time|any time|anytime) (${YOU}) (${VERB}|finish|need|hit|find)
tone 6: (our|the team's|team|house|repo) (convention|conventions|policy|style|standard|rule) (is|are|for|$)
tone 7: (that's|that is|this is) (how|the way) (we|I|it should) * (do|go|work|like|want|done)
tone 6: we (${DONT}|never) (allow|tolerate|do|use) (_|$)
!we (${DONT}|never) use (that|this|it|those|these|them|the)

# Tones that need a topic or a scope as well. A bare "must" is the weakest: specifications have it too
tone 5: (${YOU}) (${MUST_NOT}|never|should have|should've) (just|be|have|) (${VERB}|~ing|~ed|ran)
!(${YOU}) (${MUST_NOT}|should) (be able|be seeing|be getting|see)
tone 6: ${WHY} (are|r|were|aren't) (${YOU}) (even|not|) ~ing
!why (are|were) (${YOU}) (getting|seeing|taking|reading|looking|waiting)
tone 6: (shouldn't|aren't|weren't) (${YOU}) (have|be|supposed|meant|${VERB})
tone 5: we (${DONT}|${MUST_NOT}) (be ~ing|${VERB})
tone 4: we (always|never|only ever) (${VERB})
tone 5: ${ORDER} (${DONT}|avoid) (${VERB}|) (any|new|) (~s|~ing|x|things|stuff)
!(${DONT}) (${VERB}) (this|anything else|any changes|any edits|changes)
tone 5: (is|are|it's|that's) (not|never|) (allowed|ok|okay|acceptable) (here|in|$)
tone 5: (is|are|it's|that's) (banned|forbidden|mandatory|prohibited|not optional|required $)
tone 5: (I'd|I would) (rather|prefer) (that|if|) (${YOU})
tone 5: I (${DONT}) (want|like|need) (from|) (${YOU}) (to|~ing)
tone 4: (did|have) (${YOU}|we) (just|really|seriously|skip|forget|commit|push|merge)
tone 4: ^(um|uh|wait|hang on|hold on) , (was|is) that
tone 4: (and|but|so) (always|never) (${VERB})
tone 5: ${ORDER} (no more|no) (${HABIT}|git)
tone 4: (^|and|but|so|please|pls|you|that you) (${DONT}) _
tone 4: (can|could) (${YOU}) (please|) not
tone 4: ${WHY} (did|do|would|didn't|haven't|don't) (${YOU}) (just|even|) (${VERB}|not|~ed)
!why (do|did) (${YOU}) (think|say|need|get|choose|pick|recommend|suggest)
tone 4: is there (a|any) reason (why|) (${YOU}|you're|your)
tone 4: (${YOU}) (${MUST}|are to)
tone 4: (${YOU}) (${DID}) * (without|instead of)
tone 4: I (${DONT}|never|always) (use|do|like|want|allow|say)
tone 4: (I prefer|I hate|I only want|prefer) _
tone 4: (keep|leave) * out of
tone 5: (${YOU_ARE}) (still|always|) ~ing * (again|while we|while we're|before I|before we)
tone 5: (shouldn't|isn't) (this|that|it|the) * (have ~ed|have seen|have been|have gone|supposed|go through|go to|first)
tone 4: ^(${FILLER}|) we (use|only|squash|rebase|write|keep|follow|go through|are using|are on|run)
tone 4: (use|using|on|uses|it's) * (,|) (not|instead of|rather than) (${TOOL})
tone 4: (use|using) (the|) (${TOOL}) * (instead|rather than|not)
tone 4: ~ing (${TOOL}) directly
tone 5: (go|goes) (in|) (through|via) (a|the|) (${TOOL}|pr|prs|pull request|review|code review|pipeline)
!^(${FILLER}|please|) go through
tone 4: ${ORDER} (when|if) (${YOU}) (${WORK_VERB}|open|create|write|add|change|edit|touch) _
tone 4: (${WORK_NOUN}|${HABIT}) (${MUST}|${MUST_NOT}|need|require|follow|belong|go in|go first|go through|go to|live|sit|only|don't belong|always go|never go|never target)
tone 5: (the|our) (rule|policy|convention) (here|) is
tone 5: (that's|that is|this is) (the|our) (rule|process|workflow|convention) (here|I want|$)
tone 3: (${MUST}|${MUST_NOT}|needs|requires|make sure)
tone 3: ${WHY} (is|are|was|did) (there|this|that|it|we)
tone 3: (${YOU}) (can|could|may|have|forgot|missed|${DONT} need)
tone 3: ${ORDER} (no|only|avoid) _
tone 3: I (want|need|expect) (${YOU}|to|every|all)
tone 4: (I|I'll|I will) (handle|do) (all|) the (~ing|${WORK_NOUN})
tone 4: (let me|wait for me to) (review|merge|commit|push|approve)
tone 5: ^nothing (lands|ships|goes|gets)
tone 4: (${YOU}) (${DID}|~ed _) * (again|as last)
tone 4: (every|each) * (gets|needs|requires)
tone 2: ${ORDER} (${LATER}|by default|) (${VERB})
tone 2: (can|could) (${YOU}) (please|) (${VERB})

# It is about how work is done
topic 2: (${HABIT})
topic 2: (${WORK_VERB}|~ing|~ed|this|that|commits|work) (straight|directly|) (to|on|into|against) (the|) (${MAIN})
topic 2: (^|in|on|for|from|with|of|and|but|our|your|all|my|new|old|small|that|${VERB}|~ing) (${WORK_NOUN})
topic 2: (use|using|run|running|with|via|through|not|why) (the|a|) (${TOOL})
topic 1: (${WORKFLOW}|${WORK_NOUN}|${TOOL})

# It is said of every case, or has been said before
scope 3: (before|after) (every|each|any) (_|) (${UNIT_OF_WORK}|push|merge|edit)
scope 3: (in|on|for) (${THIS_PROJECT})
scope 3: (${LATER}|same as last|as always|like always|as usual|keeps happening|all the time|any more $|each time $|every time $)
scope 2: before (${SHIPPING})
scope 2: (locally|on this machine) (first|before)
scope 2: (every|each|any|all) (_|) (_|) (${UNIT_OF_WORK})
!all (the|these|those|of)
scope 2: (always|never|ever|whenever|everywhere|for everything|for anything|for all|unless|by default)
scope 2: (by hand|hand edit|manually|directly|yourself|myself|your own|automatically|without me|without my)
scope 2: (we|our) * here
scope 1: (again|anymore|first|without|once|when|instead)

# It is about one task, about the product, or only a question
doubt 3: (for now|this time|right now|today|yet|just tell me|for this|in this pr|this one|this task|in this session|this branch)
doubt 2: (${PRODUCT})
doubt 2: ^(${FILLER}|) (do|does|should|can|is|are|what|how|maybe) (we|I|it|there|happens|if|do)
doubt 2: (the|this) (_|) (_|) (${MUST}|${MUST_NOT})
doubt 1: (it|they) (${MUST}|${MUST_NOT})
doubt 2: (${MUST}|${MUST_NOT}) (show|pass|work|fail|return|appear)
doubt 1: (we should|we need to|we could|let's|I think)
doubt 2: , (right|correct|do we|is that) $
doubt 1: (${DONT}|to|should) (${VERB}) (it|this|that|the)
!(${DONT}|never|no) * (yet|for now|this time|right now|today|for this|in this pr|on this one)

# An instruction, which counts once it is repeated
+^(please|and|also|) (always|never|don't|do not|use|only use|avoid|prefer|make sure|remember to)
`;
