import { addDays, weekdayOf, type Day } from "./day";

/** Gregorian Easter Sunday, by the anonymous algorithm in Meeus's Astronomical Algorithms. */
function easterOf(year: number): Day {
  const golden = year % 19;
  const century = Math.floor(year / 100);
  const inCentury = year % 100;
  const lunar = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const toFullMoon = (19 * golden + century - Math.floor(century / 4) - lunar + 15) % 30;
  const toSunday =
    (32 + 2 * (century % 4) + 2 * Math.floor(inCentury / 4) - toFullMoon - (inCentury % 4)) % 7;
  const lateMoon = Math.floor((golden + 11 * toFullMoon + 22 * toSunday) / 451);
  return addDays(`${year}-03-22`, toFullMoon + toSunday - 7 * lateMoon);
}

const MONDAY = 1;
const THURSDAY = 4;

const onOrAfter = (weekday: number, day: Day) => addDays(day, (weekday - weekdayOf(day) + 7) % 7);
const offSunday = (day: Day) => (weekdayOf(day) === 0 ? addDays(day, 1) : day);
const offWeekend = (day: Day) => (weekdayOf(day) % 6 === 0 ? onOrAfter(MONDAY, day) : day);

/** The regular closing days of three payment systems, so that nobody must type them in every year. */
export const CLOSING_DAYS = {
  target: (year: number) => [
    ...["01-01", "05-01", "12-25", "12-26"].map((date) => `${year}-${date}`),
    ...[-2, 1].map((offset) => addDays(easterOf(year), offset)),
  ],
  // The Federal Reserve stays open on the Friday before a holiday that falls on a Saturday.
  "federal-reserve": (year: number) => [
    ...["01-01", "06-19", "07-04", "11-11", "12-25"].map((date) => offSunday(`${year}-${date}`)),
    ...["01-15", "02-15", "05-25", "09-01", "10-08"].map((date) => onOrAfter(MONDAY, `${year}-${date}`)),
    onOrAfter(THURSDAY, `${year}-11-22`),
  ],
  england: (year: number) => [
    offWeekend(`${year}-01-01`),
    ...[-2, 1].map((offset) => addDays(easterOf(year), offset)),
    ...["05-01", "05-25", "08-25"].map((date) => onOrAfter(MONDAY, `${year}-${date}`)),
    offWeekend(`${year}-12-25`),
    offWeekend(addDays(offWeekend(`${year}-12-25`), 1)),
  ],
} satisfies Record<string, (year: number) => Day[]>;
