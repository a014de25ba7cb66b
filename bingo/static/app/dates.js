// The server's dates, as the reader writes them.

import { language } from "../shared/language.js";

// The browser knows the region, which decides whether the day or the month comes first.
const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @param {string} stamp Such as "2026-03-14, 19:30". One that is already in words is kept. */
export function writtenDate(stamp) {
  const [, day, time] = stamp.match(/^(\d{4}-\d\d-\d\d)(?:, (\d\d:\d\d))?$/) ?? [];
  if (!day) return stamp;
  const moment = new Date(`${day}T${time ?? "12:00"}`);
  return moment.toLocaleString(locale, {
    day: "numeric",
    month: "short",
    year: "numeric",
    ...(time && { hour: "numeric", minute: "2-digit" }),
  });
}
