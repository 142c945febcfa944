import { expect, test } from "vitest";
import { earliestDay } from "../../formats/bank-days";
import { instantAt, windowOf } from "../versions/host-time-zones";
import { ALWAYS_OPEN, calendarSchema } from "./calendar";
import { CLOSING_DAYS } from "./closing-days";

const frankfurt = calendarSchema.parse({
  timeZone: "Europe/Berlin",
  system: "target",
  holidays: ["2027-06-03"],
  cutOff: "15:30",
  cutOffByCurrency: { USD: "12:00" },
});

test.each([
  ["target", 2025, "01-01 04-18 04-21 05-01 12-25 12-26"],
  ["target", 2038, "01-01 04-23 04-26 05-01 12-25 12-26"],
  ["federal-reserve", 2027, "01-01 01-18 02-15 05-31 06-19 07-05 09-06 10-11 11-11 11-25 12-25"],
  ["england", 2027, "01-01 03-26 03-29 05-03 05-31 08-30 12-27 12-28"],
  ["england", 2026, "01-01 04-03 04-06 05-04 05-25 08-31 12-25 12-28"],
])("%s closes on its days of %i", (system, year, dates) => {
  expect(CLOSING_DAYS[system](year).toSorted()).toEqual(dates.split(" ").map((date) => `${year}-${date}`));
});

test.each([
  ["a moment before the cut-off", "2027-01-29T14:29:59.999Z", "EUR", "2027-01-29"],
  ["at Friday's cut-off", "2027-01-29T14:30:00Z", "EUR", "2027-02-01"],
  ["after a currency's own cut-off", "2027-01-28T11:00:00Z", "USD", "2027-01-29"],
  ["in summer time", "2027-06-30T13:30:00Z", "EUR", "2027-07-01"],
  ["when it is already tomorrow at the bank", "2027-01-26T23:30:00Z", "EUR", "2027-01-27"],
  ["before Easter", "2027-03-25T16:00:00Z", "EUR", "2027-03-30"],
  ["on a listed holiday", "2027-06-03T08:00:00Z", "EUR", "2027-06-04"],
])("the earliest day %s", (_, now, currency, day) => {
  expect(earliestDay(frankfurt, Date.parse(now), currency)).toBe(day);
});

test("without a cut-off a day lasts until local midnight, however long it is", () => {
  const { opensAt, closesAt } = windowOf({ ...ALWAYS_OPEN, timeZone: "Europe/Berlin" }, "2027-03-28");
  expect([opensAt, closesAt]).toEqual([Date.parse("2027-03-27T23:00Z"), Date.parse("2027-03-28T22:00Z")]);
});

test("a repeated time is its first occurrence, and a skipped one follows the gap", () => {
  expect(instantAt("Europe/Berlin", "2027-10-31", "02:30")).toBe(Date.parse("2027-10-31T00:30Z"));
  expect(instantAt("Europe/Berlin", "2027-03-28", "02:30")).toBe(Date.parse("2027-03-28T01:30Z"));
});
