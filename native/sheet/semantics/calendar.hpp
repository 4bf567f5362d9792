// Excel's calendar, which has a 0 January and a 29 February in 1900. A day is a serial number of the 1900 system, and a
// moment is a day with its time. The twins are calendar.ts, dates.ts and day-counts.ts in electron/workbook/functions.
#pragma once

#include "native/sheet/semantics/rounding.hpp"

namespace warpsheet::sheet {

constexpr double kDaySeconds = 86'400;
constexpr double kAfterYear9999 = 2'958'466;
constexpr int32_t kPhantomLeapDay = 60;
// The Gregorian calendar repeats every 400 years. Counting years from 1 March puts each leap day at a year's end.
constexpr int32_t kCycleDays = 146'097;
// Far enough back that every count below is positive.
constexpr int32_t kFirstYear = -100'000;
constexpr double kFurthestMonth = 1e6;
// From 1 March of that year to 30 December 1899.
constexpr int32_t kDaysBeforeEpoch = 250 * kCycleDays + 693'899;

struct Date {
  int32_t year;
  int32_t month;
  int32_t day;
};

// Months out of range carry over.
WS_SHARED int32_t firstOfMonth(int32_t year, int32_t month) {
  const int32_t months = 12 * (year - kFirstYear) + month - 3;
  const int32_t years = months / 12;
  const int32_t first =
      365 * years + years / 4 - years / 100 + years / 400 + (153 * (months % 12) + 2) / 5 - kDaysBeforeEpoch;
  return first <= kPhantomLeapDay ? first - 1 : first;
}

WS_SHARED int32_t daysInMonth(int32_t year, int32_t month) {
  return firstOfMonth(year, month + 1) - firstOfMonth(year, month);
}

WS_SHARED Date dateOf(int32_t day) {
  if (day <= kPhantomLeapDay) return day <= 31 ? Date{1900, 1, day} : Date{1900, 2, day - 31};
  // In quarter days, a century and a year within it are each of one length.
  const int32_t quarters = 4 * (day + kDaysBeforeEpoch) + 3;
  const int32_t inCentury = quarters % kCycleDays | 3;
  const int32_t inYear = inCentury % 1461 / 4;
  const int32_t fromMarch = (5 * inYear + 2) / 153;
  const int32_t year = kFirstYear + 100 * (quarters / kCycleDays) + inCentury / 1461;
  return {year + fromMarch / 10, (fromMarch + 2) % 12 + 1, inYear - (153 * fromMarch + 2) / 5 + 1};
}

WS_SHARED bool isMoment(double moment, double epoch) { return moment >= epoch && moment < kAfterYear9999; }
WS_SHARED int32_t dayOf(double moment) { return static_cast<int32_t>(std::clamp(moment, 0.0, double{kAfterYear9999})); }
WS_SHARED double secondsOf(double moment) { return roundHalfUp(moment * kDaySeconds); }
// For the functions to which the last half second of a day belongs to the next.
WS_SHARED int32_t clockDayOf(double moment) { return dayOf(secondsOf(moment) / kDaySeconds); }

WS_SHARED Value makeDay(double year, double month, double day) {
  if (year < 0 || year >= 10'000 || month > kFurthestMonth) return kNumberError;
  if (month < -kFurthestMonth) return kNeedsReference;
  const int32_t first =
      firstOfMonth(static_cast<int32_t>(year) + (year < 1900 ? 1900 : 0), static_cast<int32_t>(std::floor(month)));
  return first >= kAfterYear9999 ? kNumberError : fromNumber(first + std::floor(day) - 1);
}

WS_SHARED Value makeTime(double hours, double minutes, double seconds) {
  const double total = 3600 * std::trunc(hours) + 60 * std::trunc(minutes) + std::trunc(seconds);
  if (total < 0 || std::fmax(hours, std::fmax(minutes, seconds)) >= 32'768) return kNumberError;
  return fromNumber(std::fmod(total, kDaySeconds) / kDaySeconds);
}

WS_SHARED Value monthsLater(int32_t start, double months, bool atEnd) {
  if (std::fabs(months) > kFurthestMonth) return kNumberError;
  const auto [year, month, day] = dateOf(start);
  const int32_t reached = month + static_cast<int32_t>(months);
  const int32_t last = daysInMonth(year, reached);
  return fromNumber(firstOfMonth(year, reached) + (atEnd ? last : std::min(day, last)) - 1);
}

// From 0, for a week that starts on `first`, where Sunday is 0.
WS_SHARED int32_t dayOfWeek(int32_t day, int32_t first) { return (day + 6 - first) % 7; }

// By the second argument of WEEKDAY and WEEKNUM. Negative if that is none of theirs.
WS_SHARED int32_t weekStart(double type) {
  if (type == 1 || type == 2) return static_cast<int32_t>(type) - 1;
  return type >= 11 && type <= 17 ? (static_cast<int32_t>(type) - 10) % 7 : -1;
}

WS_SHARED Value weekday(int32_t day, double type) {
  if (type == 3) return fromNumber(dayOfWeek(day, 1));
  return weekStart(type) < 0 ? kNumberError : fromNumber(dayOfWeek(day, weekStart(type)) + 1);
}

// A week belongs to the year of its Thursday.
WS_SHARED int32_t isoWeek(int32_t day) {
  const int32_t thursday = day - dayOfWeek(day, 1) + 3;
  return (thursday - firstOfMonth(thursday < 1 ? 1899 : dateOf(thursday).year, 1)) / 7 + 1;
}

WS_SHARED Value weekNumber(int32_t day, double type) {
  if (type == 21) return fromNumber(isoWeek(day));
  if (weekStart(type) < 0) return kNumberError;
  const int32_t newYear = firstOfMonth(dateOf(day).year, 1);
  return fromNumber(std::floor((day - newYear + dayOfWeek(newYear, weekStart(type))) / 7.0) + 1);
}

// The rules for months of 30 days. YEARFRAC's American one, the NASD's, differs from that of DAYS360.
enum class Convention : uint8_t { American, European, Nasd };

WS_SHARED bool endsFebruary(Date date) { return date.month == 2 && date.day == daysInMonth(date.year, 2); }
WS_SHARED int32_t monthsBetween(Date from, Date to) { return 12 * (to.year - from.year) + to.month - from.month; }

WS_SHARED int32_t days360(Date from, Date to, Convention convention) {
  const bool fromFebruary = convention != Convention::European && endsFebruary(from);
  const int32_t first = fromFebruary ? 30 : std::min(from.day, 30);
  int32_t last = convention == Convention::European || first == 30 ? std::min(to.day, 30) : to.day;
  if (convention == Convention::Nasd && fromFebruary) last = endsFebruary(to) ? 30 : to.day;
  return 30 * monthsBetween(from, to) + last - first;
}

// Up to a year, 366 if the period touches a leap day or lies in a leap year. Past that, the mean of its years.
WS_SHARED double actualYearLength(int32_t start, int32_t end) {
  const Date from = dateOf(start);
  const Date to = dateOf(end);
  const int32_t months = monthsBetween(from, to);
  if (from.year == to.year || months > 12 || (months == 12 && to.day > from.day)) {
    return (firstOfMonth(to.year + 1, 1) - firstOfMonth(from.year, 1)) / (to.year - from.year + 1.0);
  }
  const auto touchesLeapDay = [&](int32_t year) {
    const int32_t leapDay = firstOfMonth(year, 2) + 28;
    return daysInMonth(year, 2) == 29 && start <= leapDay && leapDay <= end;
  };
  return touchesLeapDay(from.year) || touchesLeapDay(to.year) ? 366 : 365;
}

WS_SHARED Value yearFraction(int32_t start, int32_t end, double basis) {
  if (basis < 0 || basis >= 5) return kNumberError;
  switch (static_cast<int>(basis)) {
    case 1:
      return fromNumber((end - start) / actualYearLength(start, end));
    case 2:
      return fromNumber((end - start) / 360.0);
    case 3:
      return fromNumber((end - start) / 365.0);
    default:
      return fromNumber(days360(dateOf(start), dateOf(end), basis < 1 ? Convention::Nasd : Convention::European) /
                        360.0);
  }
}

}  // namespace warpsheet::sheet
