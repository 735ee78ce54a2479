export const MODEL_MARK = '[unloop] ';
export const USER_MARK = 'unloop: ';
