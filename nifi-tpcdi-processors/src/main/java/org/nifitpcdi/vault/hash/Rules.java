package org.nifitpcdi.vault.hash;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a recipe does to the inputs of one hash. {@link Hasher} carries it out.
 *
 * @param trimmed the characters that are taken off both ends of a value
 * @param rewrites applied to each value, in order
 * @param nullText stands for a null
 */
record Rules(String trimmed, List<Rewrite> rewrites, String nullText, String delimiter, Set<Step> steps) {
    Rules {
        steps = EnumSet.copyOf(steps);
    }

    /** In the order in which they apply. */
    enum Step {
        /** Inputs are ordered by their lower-cased column names. */
        SORT,
        /** A lone number or binary value is hashed as Oracle stores it. */
        LONE_VALUE_AS_STORED,
        EMPTY_IS_NULL,
        ANY_NULL_GIVES_NULL,
        UPPER_CASE_VALUES,
        QUOTE,
        /** A value follows its column's name, and a null is left out. */
        NAME,
        /** Unlike {@link #UPPER_CASE_VALUES}, this reaches delimiters, placeholders and rewrites too. */
        UPPER_CASE_ALL,
        /** The first line feed, tab, vertical tab and carriage return are removed. */
        DROP_FIRST_BREAKS,
        /** This and the next compare the text with that of all nulls, as the dbt packages do. */
        ALL_NULL_GIVES_NULL,
        ALL_NULL_GIVES_ZEROS,
        /** The characters of the null text and the delimiter are taken off the end. */
        TRIM_TRAILING_NULLS,
        CAST_TO_BYTEA
    }

    /** Replaces a text within a value: everywhere, or only where it first occurs. */
    record Rewrite(String target, String replacement, boolean everywhere) {
        static Rewrite all(String target, String replacement) {
            return new Rewrite(target, replacement, true);
        }

        static Rewrite first(String target, String replacement) {
            return new Rewrite(target, replacement, false);
        }

        String apply(String text) {
            // Most values lack even the first character, and the search for that is the faster one.
            int at = target.isEmpty() || text.indexOf(target.charAt(0)) < 0 ? -1 : text.indexOf(target);
            if (at < 0) {
                return text;
            }
            return everywhere
                    ? text.replace(target, replacement)
                    : text.substring(0, at) + replacement + text.substring(at + target.length());
        }
    }

    boolean has(Step step) {
        return steps.contains(step);
    }
}
