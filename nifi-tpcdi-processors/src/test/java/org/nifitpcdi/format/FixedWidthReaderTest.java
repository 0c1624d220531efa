package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.format.ReaderFixture.endless;
import static org.nifitpcdi.format.ReaderFixture.row;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWidthReaderTest {
    private static final String ORDER = "20250301ORD  1042   19.90";
    private static final String RETURN = "20250302RET1042  Wrong size";

    private final ReaderFixture reader = new ReaderFixture(new FixedWidthReader())
            .with("Layout", "day 1-8 date yyyyMMdd\r\n\r\n  kind 9-11")
            .with("Record Type Field", "kind")
            .with("RET", "id 12-17 long\nreason 18-")
            .with("ORD", "id 12-17 long\namount 18-25 decimal 8,2");

    @ParameterizedTest
    @ValueSource(
            strings = {
                ORDER + "\n" + RETURN + "\n",
                "\uFEFF" + ORDER + "\r\n" + RETURN,
                "\r" + ORDER + "  \r   \r" + RETURN + " \r\r"
            })
    void readsEachRecordTypeIntoOneSchema(String content) throws Exception {
        assertThat(reader.open(content).getSchema().getFieldNames())
                .containsExactly("day", "kind", "id", "amount", "reason");
        assertThat(reader.rows(content))
                .containsExactly(
                        row(
                                "day",
                                LocalDate.of(2025, 3, 1),
                                "kind",
                                "ORD",
                                "id",
                                1042L,
                                "amount",
                                new BigDecimal("19.90")),
                        row("day", LocalDate.of(2025, 3, 2), "kind", "RET", "id", 1042L, "reason", "Wrong size"));
    }

    @Test
    void readsBlanksAsNull() throws Exception {
        assertThat(reader.rows("        RET      "))
                .containsExactly(row("day", null, "kind", "RET", "id", null, "reason", null));
    }

    @Test
    void readsOneRecordTypeWithGapsAndEveryType() throws Exception {
        ReaderFixture plain = new ReaderFixture(new FixedWidthReader())
                .with("Layout", "${layout}")
                .attribute("layout", """
                at 1-15 timestamp yyyyMMdd-HHmmss
                flag 17 boolean
                n 18-20 INT
                x 21-24 double
                clock 25-29 time HH mm
                text 30-31""");

        assertThat(plain.rows("19670101-154842#Y007 1.523 59\","))
                .containsExactly(row(
                        "at",
                        LocalDateTime.parse("1967-01-01T15:48:42"),
                        "flag",
                        true,
                        "n",
                        7,
                        "x",
                        1.5,
                        "clock",
                        LocalTime.of(23, 59),
                        "text",
                        "\","));
    }

    @Test
    void refusesAnUnknownRecordType() {
        assertThat(reader.error(ORDER + "\n\n20250301XXX"))
                .isEqualTo("Line 3: field [kind]: value [XXX] is not one of the record types [ORD, RET]");
    }

    @Test
    void refusesAShortLineUnlessItMayBePadded() throws Exception {
        String stripped = ORDER + "\n20250301ORD  1043";

        assertThat(reader.error(stripped))
                .startsWith("Line 2 has 17 characters, but record type [ORD] needs 25")
                .contains("Pad Short Lines");
        assertThat(reader.with("Pad Short Lines", "true").rows(stripped).getLast())
                .containsEntry("id", 1043L)
                .containsEntry("amount", null);
    }

    @Test
    void refusesTextAfterTheLastField() {
        assertThat(reader.error(ORDER + "\n" + ORDER + "5"))
                .isEqualTo("Line 2 has text after position 25, where record type [ORD] ends: [5]");
    }

    @Test
    void refusesAValueThatDoesNotFit() {
        assertThat(reader.error(ORDER.replace("0301", "0230")))
                .startsWith("Line 1: field [day]: value [20250230] is not a valid date");
        assertThat(reader.error(ORDER.replace(" 19.90", "19.905")))
                .contains("field [amount]", "precision 8 and scale 2");
    }

    @Test
    void skipsAHeaderOnRequest() throws Exception {
        String content = "Orders of March\n" + ORDER + "\n\n" + RETURN;

        assertThat(reader.error(content)).contains("Line 1", "Lines to Skip");
        assertThat(reader.with("Lines to Skip", "1").lines(content)).containsExactly(2L, 4L);
    }

    @Test
    void refusesInputThatIsNotLinesOfText() {
        assertThat(reader.error((RETURN + "é\n").getBytes(StandardCharsets.ISO_8859_1)))
                .contains("Character Set");
        assertThat(reader.error(RETURN + Character.MAX_VALUE + "x")).contains("Character Set");
        assertThat(reader.error(endless("", ORDER))).startsWith("Line 1: the record is longer than");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ORD | id | write it as",
                "ORD | n 0-3 | positions count from 1",
                "ORD | n 14-12 | the end cannot precede the start",
                "ORD | n 12-17 number | the type must be",
                "ORD | n 12-17 int m 18-19 | a line of its own",
                "ORD | n 12-17 decimal 2,5 | precision and scale",
                "ORD | n 12-17 date yyyyMM | does not describe a whole date",
                "ORD | n 11-17 | [kind] and [n] overlap",
                "ORD | day 12-17 | given twice",
                "ORD | id 12-17 int | same type in every record type",
                "Record Type Field | sort | is not a field of the Layout",
                "Record Type Field | '' | must be set"
            })
    void isInvalidWithABadLayout(String property, String value, String problem) {
        assertThat(reader.with(property, value).problems()).contains(problem);
    }
}
