import { section, setting, wholeNumber } from './setting.ts';

export const recallSettings = {
  recall: section({
    maxLessons: setting(wholeNumber(0, 10), 2, 'Lessons given with one failure.'),
    maxCharacters: setting(wholeNumber(400, 8000), 1200, 'Characters of lessons given with one failure.'),
    briefCharacters: setting(wholeNumber(0, 8000), 800, 'Characters of the start-of-session brief; 0 turns it off.'),
    briefAfterSessions: setting(wholeNumber(1), 2, 'Sessions of a project that must need a lesson for the brief.'),
    outcomeCalls: setting(wholeNumber(1, 500), 20, 'Calls after a recall within which its outcome is looked for.'),
    doubtAfterFailures: setting(wholeNumber(1), 2, 'Times running that a followed lesson fails before it is doubtful.'),
  }),
  lint: section({
    maxLogLines: setting(wholeNumber(1), 40, 'Lines of pasted output that a lesson may hold in one block.'),
  }),
};
