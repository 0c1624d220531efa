package org.nifitpcdi.vault.hash;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nifitpcdi.record.InvalidValueException;

/** Reads the spellings of binary data as text. */
public final class Bytea {
    private static final String HEX_PREFIX = "\\x";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|[0-3][0-7]{2})?");
    private static final Pattern PAIR_OR_BLANK = Pattern.compile("([^ \t\n\r].)|[ \t\n\r]", Pattern.DOTALL);

    private Bytea() {}

    /** Hex digits in either case, with or without PostgreSQL's prefix. */
    public static byte[] fromHex(String text) throws InvalidValueException {
        try {
            return HexFormat.of().parseHex(text.startsWith(HEX_PREFIX) ? text.substring(HEX_PREFIX.length()) : text);
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(text, "is not pairs of hex digits; if it is not binary, give it a type");
        }
    }

    /** What PostgreSQL's cast from text to bytea gives. */
    static byte[] cast(String text) throws InvalidValueException {
        if (text.startsWith(HEX_PREFIX)) {
            return fromHex(PAIR_OR_BLANK.matcher(text).replaceAll("$1"));
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (text.indexOf('\\') < 0) {
            return bytes;
        }
        // An escape stands for a byte, so the pattern works on one character per byte.
        Matcher escape = ESCAPE.matcher(new String(bytes, StandardCharsets.ISO_8859_1));
        StringBuilder result = new StringBuilder();
        while (escape.find()) {
            String code = escape.group(1);
            if (code == null) {
                throw new InvalidValueException(
                        text, "has a backslash on which AutomateDV's SHA-256 fails, so the vault cannot hold its hash");
            }
            escape.appendReplacement(result, "");
            result.append(code.length() == 1 ? '\\' : (char) Integer.parseInt(code, 8));
        }
        return escape.appendTail(result).toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
