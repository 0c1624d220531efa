package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.function.IntToLongFunction;

/** A moment is a count of seconds since the start of 1970, on a calendar without zones. */
final class Moments {
    static final int MINUTE = 60;
    static final int HOUR = 60 * MINUTE;
    static final int DAY = 24 * HOUR;

    private static final int OFFICE_OPENS = 8 * HOUR;
    private static final int OFFICE_DAY = 10 * HOUR;

    private Moments() {}

    static long startOf(LocalDate date) {
        return date.toEpochDay() * DAY;
    }

    static LocalDate date(long moment) {
        return LocalDate.ofEpochDay(Math.floorDiv(moment, DAY));
    }

    /** {@code HH:MM:SS}. */
    static String clock(long moment) {
        int second = Math.floorMod(moment, DAY);
        return Text.zeroPadded(second / HOUR, 2)
                + ':'
                + Text.zeroPadded(second % HOUR / MINUTE, 2)
                + ':'
                + Text.zeroPadded(second % MINUTE, 2);
    }

    /** {@code YYYY-MM-DD HH:MM:SS}. */
    static String timestamp(long moment) {
        return date(moment) + " " + clock(moment);
    }

    /**
     * Spreads slots evenly over the office hours between two midnights. What follows a slot by a few seconds is
     * therefore on the same day.
     */
    static long officeSlot(long from, long until, long slot, long slots) {
        long second = (until - from) / DAY * OFFICE_DAY * slot / slots;
        return from + second / OFFICE_DAY * DAY + OFFICE_OPENS + second % OFFICE_DAY;
    }

    static boolean isInOfficeHours(int secondOfDay) {
        return secondOfDay >= OFFICE_OPENS && secondOfDay < OFFICE_OPENS + OFFICE_DAY;
    }

    /** How many of the ids below {@code count} come before the limit, given that their moments never fall. */
    static int countBefore(long limit, int count, IntToLongFunction momentOfId) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (momentOfId.applyAsLong(middle) < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
