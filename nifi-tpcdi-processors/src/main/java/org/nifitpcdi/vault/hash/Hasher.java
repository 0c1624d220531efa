package org.nifitpcdi.vault.hash;

import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.vault.hash.HashSpec.Input;
import org.nifitpcdi.vault.hash.Rules.Rewrite;
import org.nifitpcdi.vault.hash.Rules.Step;

/** Computes one hash by its {@link Rules}: the one implementation of all recipes. For one thread. */
final class Hasher {
    private static final List<Rewrite> BREAKS = "\n\t\u000B\r"
            .chars()
            .mapToObj(c -> Rewrite.first(Character.toString(c), ""))
            .toList();

    private final Rules rules;
    private final TextForm form;
    private final Casing casing;
    private final ZoneId zone;
    private final Charset charset;
    private final MessageDigest digest;
    private final Part[] parts;
    private final Rewrite[] rewrites;
    private final String allNull;
    private final StringBuilder joined = new StringBuilder();

    /** An input with its place in the list, and the text that precedes its value. */
    private record Part(int index, Input input, String prefix) {}

    Hasher(HashSpec spec, Scheme scheme, ZoneId zone) {
        this.zone = zone;
        rules = scheme.recipe().rules(spec, scheme);
        form = scheme.recipe().form();
        casing = scheme.casing();
        charset = scheme.charset();
        digest = scheme.algorithm().newDigest();
        rewrites = rules.rewrites().toArray(Rewrite[]::new);
        List<Input> inputs = spec.inputs();
        allNull = String.join(rules.delimiter(), Collections.nCopies(inputs.size(), rules.nullText()));
        Comparator<Integer> byName = Comparator.comparing(
                i -> Casing.lower(inputs.get(i).column()).codePoints().toArray(), Arrays::compare);
        parts = IntStream.range(0, inputs.size())
                .boxed()
                .sorted(rules.has(Step.SORT) ? byName : Comparator.naturalOrder())
                .map(i -> new Part(i, inputs.get(i), prefix(inputs.get(i))))
                .toArray(Part[]::new);
    }

    /** The hash of one value per input, in the order of the list; null where the recipe gives none. */
    byte @Nullable [] hash(@Nullable Object[] values) throws InvalidValueException {
        joined.setLength(0);
        String delimiter = "";
        for (Part part : parts) {
            String text;
            try {
                Object value = typed(part.input.cast(), values[part.index]);
                byte[] stored = parts.length == 1 && rules.has(Step.LONE_VALUE_AS_STORED) ? stored(value) : null;
                if (stored != null) {
                    return digest.digest(stored);
                }
                text = value == null ? null : text(value);
            } catch (InvalidValueException e) {
                throw e.inField(part.input.field());
            }
            if (text == null && rules.has(Step.ANY_NULL_GIVES_NULL)) {
                return null;
            }
            if (text != null || !rules.has(Step.NAME)) {
                joined.append(delimiter).append(part.prefix).append(text == null ? rules.nullText() : text);
                delimiter = rules.delimiter();
            }
        }
        return finish(joined.toString(), values);
    }

    private String prefix(Input input) {
        return rules.has(Step.NAME) ? rewrite(Casing.lower(input.column())) + "=" : "";
    }

    private @Nullable Object typed(Cast cast, @Nullable Object value) throws InvalidValueException {
        if (value instanceof String && cast.type() == Cast.Type.AS_READ) {
            return value;
        }
        return value == null || cast.isNull(value) ? null : cast.apply(value, form, zone);
    }

    private static byte @Nullable [] stored(@Nullable Object value) throws InvalidValueException {
        return switch (value) {
            case Number number -> OracleNumbers.stored(Numbers.toDecimal(number));
            case byte[] bytes -> bytes;
            case null, default -> null;
        };
    }

    private @Nullable String text(Object value) throws InvalidValueException {
        String text = Trim.both(form.text(value, zone), rules.trimmed());
        if (text.isEmpty() && rules.has(Step.EMPTY_IS_NULL)) {
            return null;
        }
        text = rewrite(rules.has(Step.UPPER_CASE_VALUES) ? casing.upper(text) : text);
        return rules.has(Step.QUOTE) ? '"' + text + '"' : text;
    }

    private String rewrite(String value) {
        String text = value;
        for (Rewrite rewrite : rewrites) {
            text = rewrite.apply(text);
        }
        return text;
    }

    private byte @Nullable [] finish(String whole, @Nullable Object[] values) throws InvalidValueException {
        String text = rules.has(Step.UPPER_CASE_ALL) ? casing.upper(whole) : whole;
        if (rules.has(Step.DROP_FIRST_BREAKS)) {
            for (Rewrite rewrite : BREAKS) {
                text = rewrite.apply(text);
            }
        }
        if (rules.has(Step.ALL_NULL_GIVES_NULL) && text.equals(allNull)) {
            return null;
        }
        if (rules.has(Step.ALL_NULL_GIVES_ZEROS) && text.equals(allNull)) {
            return new byte[digest.getDigestLength()];
        }
        if (rules.has(Step.TRIM_TRAILING_NULLS)) {
            text = Trim.end(text, rules.nullText() + rules.delimiter());
        }
        byte[] bytes = text.getBytes(charset);
        // Both directions are vectorised, which makes this cheaper than a look at each character.
        if (!new String(bytes, charset).equals(text)) {
            requireEncodable(values);
        }
        return digest.digest(rules.has(Step.CAST_TO_BYTEA) ? Bytea.cast(text) : bytes);
    }

    /** Encoding puts a question mark for a character that it lacks, so different values would hash alike. */
    private void requireEncodable(@Nullable Object[] values) throws InvalidValueException {
        for (Part part : parts) {
            if (values[part.index] instanceof String text
                    && !charset.newEncoder().canEncode(text)) {
                throw new InvalidValueException(text, "has a character that " + charset + " cannot hold")
                        .inField(part.input.field());
            }
        }
    }
}
