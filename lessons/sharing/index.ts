// Takes lessons further: to the team, to a repository's other clones, and to other machines.

export { followRepository } from './checkouts.ts';
export { approveInto, changesInto, shareList, type WiderHome } from './share.ts';
export { findStrayLessons, type StrayLessons } from './strays.ts';
export { exportLessons, type Imported, importLessons } from './transfer.ts';
