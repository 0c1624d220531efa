package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Operations on column values, whose classes {@link Kind} lists. */
public final class Values {
    private Values() {}

    /** Whether two values of one column are the same. Text is compared exactly, and decimals whatever their scale. */
    public static boolean same(@Nullable Object one, @Nullable Object other) {
        if (one instanceof BigDecimal first && other instanceof BigDecimal second) {
            return first.compareTo(second) == 0;
        }
        return Objects.deepEquals(one, other);
    }

    /** A flag's value: true or false in a boolean column, Y or N in text, and 1 or 0 in a number. */
    public static Object flag(Column column, boolean set) {
        Kind kind = column.type().kind();
        String spelling = kind == Kind.TEXT || kind == Kind.PADDED_TEXT ? "NY" : "01";
        try {
            return column.type().converter(ZoneOffset.UTC).convert(String.valueOf(spelling.charAt(set ? 1 : 0)));
        } catch (InvalidValueException e) {
            throw new SetupException("Flag column [" + column.name() + "] must be a boolean, a number or text");
        }
    }

    /**
     * One text for each distinct key, equal for keys that are {@link #same}: the parts joined by a bar, with a
     * backslash before each bar or backslash in them. Bookkeeping tables store it, so it never changes.
     *
     * @param row holds the key's parts from index 0
     */
    public static String keyText(@Nullable Object[] row, int parts) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts; i++) {
            String part =
                    switch (Objects.requireNonNull(row[i])) {
                        case BigDecimal decimal -> decimal.stripTrailingZeros().toPlainString();
                        case byte[] bytes -> HexFormat.of().formatHex(bytes);
                        case Object other -> other.toString();
                    };
            text.append(i == 0 ? "" : "|").append(part.replace("\\", "\\\\").replace("|", "\\|"));
        }
        return text.toString();
    }
}
