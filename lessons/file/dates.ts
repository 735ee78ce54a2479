const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /(?:t|,? (?:at )?)\d{1,2}:\d\d.*$/;

type Parts = [year: number, month: number, day: number];

/** Each day that a spelling could mean, as YYYY-MM-DD: none when it is no date, two when it is ambiguous. */
export function readDate(spelling: string): string[] {
  const text = spelling.slice(0, 80).normalize('NFKC').trim().toLowerCase().replace(WEEKDAY, '').replace(TIME, '');
  return [...new Set(candidates(text).flatMap(toIsoDate))];
}

/** The day of a moment, as `verified` spells it. */
export function isoDate(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

function candidates(text: string): Parts[] {
  const compact = /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1);
  const words = compact ?? text.replace(/(?<=\d)(?:st|nd|rd|th)\b|\bof\b/g, '').match(/\d+|[a-z]+/g) ?? [];
  if (words.length !== 3) return [];
  const [first = 0, second = 0, third = 0] = words.map((word) => Number(word) || monthNumber(word));
  if (first > 999) return [[first, second, third]];
  if (words[2]?.length !== 4) return [];
  const dayFirst: Parts = [third, second, first];
  const monthFirst: Parts = [third, first, second];
  if (monthNumber(words[0] ?? '')) return [monthFirst];
  // Nobody who writes dots puts the month first.
  return monthNumber(words[1] ?? '') || text.includes('.') ? [dayFirst] : [dayFirst, monthFirst];
}

function monthNumber(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word)) + 1;
}

function toIsoDate([year, month, day]: Parts): string[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year <= 9999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && date.getUTCFullYear() === year ? [isoDate(date.getTime())] : [];
}
