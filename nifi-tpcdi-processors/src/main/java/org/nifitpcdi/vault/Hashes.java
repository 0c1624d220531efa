package org.nifitpcdi.vault;

import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.vault.hash.Bytea;

/** Hash keys and hashdiffs, which records and columns may each hold as hex, as bytes or as a UUID. */
final class Hashes {
    private static final HexFormat HEX = HexFormat.of();
    private static final int UUID_BYTES = 16;

    private Hashes() {}

    /** Takes a hash in any of its forms to the column's. */
    static ColumnType.Converter converter(ColumnType type) {
        ColumnType.Converter exact = type.converter(ZoneOffset.UTC);
        return switch (type.kind()) {
            case BINARY -> value -> exact.convert(bytes(value));
            case UUID -> value -> exact.convert(uuid(value));
            case TEXT, PADDED_TEXT -> value -> exact.convert(text(value));
            default -> exact;
        };
    }

    /** Whether a column's value is the ghost record's key that consists of this hex digit. */
    static boolean isGhost(@Nullable Object hash, char digit) {
        String hex = hex(hash);
        return !hex.isEmpty()
                && (hex.charAt(0) | ' ') == digit
                && hex.equalsIgnoreCase(String.valueOf(digit).repeat(hex.length()));
    }

    /** A column's value in hex; empty if it is of a type that holds no hash. */
    static String hex(@Nullable Object hash) {
        return switch (hash) {
            case String text -> text;
            case byte[] bytes -> HEX.formatHex(bytes);
            case UUID uuid -> uuid.toString().replace("-", "");
            case null, default -> "";
        };
    }

    /** A reader that infers its schema takes a hash of digits for a number, and drops its leading zeros. */
    private static Object text(Object value) throws InvalidValueException {
        if (value instanceof Number) {
            throw new InvalidValueException(value, "is a number, and a hash is text: give the reader a schema");
        }
        return isBytes(value) ? HEX.formatHex(bytes(value)) : value;
    }

    private static boolean isBytes(Object value) {
        return value instanceof byte[] || value instanceof Object[];
    }

    private static byte[] bytes(Object value) throws InvalidValueException {
        return value instanceof String text ? Bytea.fromHex(text.strip()) : Texts.toBytes(value);
    }

    private static Object uuid(Object value) throws InvalidValueException {
        if (!isBytes(value) && value.toString().contains("-")) {
            return value;
        }
        ByteBuffer bytes = ByteBuffer.wrap(bytes(value));
        if (bytes.capacity() != UUID_BYTES) {
            throw new InvalidValueException(
                    HEX.formatHex(bytes.array()), "is not an MD5 hash, so no UUID column holds it");
        }
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
