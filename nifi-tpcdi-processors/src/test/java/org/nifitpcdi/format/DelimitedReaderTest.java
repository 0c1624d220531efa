package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.format.ReaderFixture.endless;
import static org.nifitpcdi.format.ReaderFixture.row;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReaderTest {
    private final ReaderFixture reader = new ReaderFixture(new DelimitedReader());

    private ReaderFixture named(String names) {
        return reader.with("Schema Access Strategy", "field-names").with("Field Names", names);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1,Zoë\n2,y\n",
                "a,b\r\n1,Zoë\r\n2,y\r\n",
                "a,b\r1,Zoë\r2,y\r",
                "a,b\n1,Zoë\n2,y",
                "\uFEFF\"a\",b\n1,Zoë\n2,y\n",
                "\n\na,b\n\n1,Zoë\n  \n2,y\n\n",
                " a , b \n\"1\",\"Zoë\"\n2,y\n",
                "a,b,\n1,Zoë,\n2,y,\n",
                ",\na,b\n1,Zoë\n,\n2,y\n"
            })
    void readsFilesAsPeopleSaveThem(String content) throws Exception {
        assertThat(reader.rows(content)).containsExactly(row("a", "1", "b", "Zoë"), row("a", "2", "b", "y"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "\uFEFF", "a,b", "a,b\r\n"})
    void hasNoRecordsWithoutDataLines(String content) throws Exception {
        assertThat(reader.rows(content)).isEmpty();
        assertThat(named("a,b").with("Treat First Line as Header", "true").rows(content))
                .isEmpty();
    }

    @Test
    void tellsNullFromEmptyTextAndKeepsBlanks() throws Exception {
        assertThat(reader.with("Null String", "NA").rows("a,b,c,d,e\n,\"\", x ,NA,\"NA\""))
                .containsExactly(row("a", null, "b", "", "c", " x ", "d", null, "e", "NA"));
    }

    @Test
    void trimsAroundValuesAndQuotesOnRequest() throws Exception {
        assertThat(reader.with("Trim Fields", "true")
                        .with("Value Separator", "\\t")
                        .rows("a\tb\tc\n x \t\t \"y\tz\" "))
                .containsExactly(row("a", "x", "b", null, "c", "y\tz"));
    }

    @Test
    void keepsARowOfNullsOnRequest() throws Exception {
        assertThat(reader.with("Skip Empty Rows", "false").rows("a,b\n,\n\n"))
                .containsExactly(row("a", null, "b", null));
    }

    @Test
    void takesTheFormatOfEachFileFromItsAttributes() throws Exception {
        named("${fields}").with("Value Separator", "${separator}").with("Quote Character", "none");

        assertThat(reader.attribute("fields", "a, b")
                        .attribute("separator", "|")
                        .rows("\"1|🐀\"\n2|y"))
                .containsExactly(row("a", "\"1", "b", "🐀\""), row("a", "2", "b", "y"));
        assertThat(reader.attribute("fields", "c,d")
                        .attribute("separator", "~~")
                        .rows("🐀~2~~\"3"))
                .containsExactly(row("c", "🐀~2", "d", "\"3"));
        assertThat(reader.attribute("separator", "\\u0001").rows("1\u00012")).containsExactly(row("c", "1", "d", "2"));
        assertThat(reader.attribute("fields", "").error("1")).startsWith("Field Names is empty");
    }

    @Test
    void matchesTheHeaderWhateverItsCaseAndOrder() throws Exception {
        assertThat(named("id,city,note")
                        .with("Treat First Line as Header", "true")
                        .rows(" CITY ,ID\nOslo,1"))
                .containsExactly(row("id", "1", "city", "Oslo"));
    }

    @Test
    void matchesByPositionWhenHeaderNamesAreIgnored() throws Exception {
        named("a,b").with("Treat First Line as Header", "true").with("Ignore CSV Header Column Names", "true");

        assertThat(reader.rows("b,a\n1,2")).containsExactly(row("a", "1", "b", "2"));
        assertThat(reader.error("Report\nb,a\n1,2"))
                .startsWith("Line 1 has 1 field, expected 2")
                .contains("Lines to Skip");
    }

    @Test
    void dropsAColumnOnlyOnRequest() throws Exception {
        named("a").with("Treat First Line as Header", "true");

        assertThat(reader.error("a,extra\n1,2")).contains("Line 1", "[extra]", "Unmatched Columns");
        assertThat(reader.with("Unmatched Columns", "ignore").rows("a,extra\n1,2"))
                .containsExactly(row("a", "1"));
        assertThat(reader.error("a;extra\n1;2")).contains("names no field", "Value Separator");
    }

    @Test
    void refusesAHeaderThatWouldLoadAsData() {
        assertThat(named("id,city").error("ID,City\n1,Oslo")).contains("Line 1", "Treat First Line as Header");
    }

    @Test
    void refusesTwoColumnsForOneField() {
        assertThat(reader.error("a,a\n1,2")).isEqualTo("Line 1: the header has two columns for field [a]");
    }

    @Test
    void countsPhysicalLines() throws Exception {
        reader.with("Lines to Skip", "2").with("Comment Marker", "#");

        assertThat(reader.lines("A \"title\r\n\r\na,b\n1,\"x\r\ny\"\n\n# note\n2,z"))
                .containsExactly(4L, 8L);
        assertThat(reader.rows("")).isEmpty();
    }

    @Test
    void refusesRowsOfTheWrongWidth() {
        assertThat(reader.error("a,b,c\n1,2,3\n\n1,2")).isEqualTo("Line 4 has 2 fields, expected 3");
        assertThat(reader.error("a,b,c\n1,2,3\n1,2,3,4")).isEqualTo("Line 3 has 4 fields, expected 3");
    }

    @Test
    void refusesBrokenQuoting() {
        assertThat(reader.error("a,b\n1,2\n3,\"cut\nshort")).startsWith("Line 3: a quote is never closed");
        assertThat(reader.error("a,b\n1,\"x\"y")).startsWith("Line 2: text follows a closing quote");
    }

    @Test
    void namesTheSettingForAnotherSeparatorOrATitle() {
        assertThat(reader.error("a;b\n1;2")).contains("Value Separator");
        assertThat(reader.error("Report\n\na,b\n1,2")).contains("Lines to Skip");
        assertThat(reader.error("Report,,\na,b,c\n1,2,3")).contains("Lines to Skip");
    }

    @Test
    void neverReplacesBytesThatDoNotDecode() throws Exception {
        byte[] latin = "a\nZoë\n".getBytes(StandardCharsets.ISO_8859_1);

        assertThat(reader.error(latin)).contains("Character Set");
        assertThat(reader.with("Character Set", "windows-1252").rows(latin)).containsExactly(row("a", "Zoë"));
        assertThat(reader.rows("\uFEFFa\nZoë".getBytes(StandardCharsets.UTF_16LE)))
                .containsExactly(row("a", "Zoë"));
    }

    @Test
    void refusesInputPastTheLimits() {
        assertThat(reader.error(endless("a\n\"", "x\n"))).startsWith("Line 2: the record is longer than 8000000");
        assertThat(reader.error(endless("a\n", "x".repeat(5000) + ","))).startsWith("Line 2: the record is longer");
        assertThat(reader.error(endless("a\n", ","))).isEqualTo("Line 2: the record has more than 10000 fields");
    }

    @Test
    void readsInputAtTheLimits() throws Exception {
        String longest = "x".repeat(Limits.RECORD_CHARACTERS);
        String widest =
                IntStream.range(0, Limits.COLUMNS).mapToObj(i -> "c" + i).collect(Collectors.joining(","));

        assertThat(reader.open("a\n" + longest).nextRecord().getAsString("a")).hasSameSizeAs(longest);
        assertThat(reader.open(widest + "\n" + widest).nextRecord().getValue("c9999"))
                .isEqualTo("c9999");
    }

    @Test
    void passesOnAFailureOfTheStream() throws Exception {
        IOException failure = new IOException("disk");
        RecordReader records = reader.open(new SequenceInputStream(
                new ByteArrayInputStream("a,b\n1,".getBytes(StandardCharsets.UTF_8)), new BrokenInputStream(failure)));

        assertThatThrownBy(records::nextRecord).isSameAs(failure);
    }

    @Test
    void recordsCanBeChanged() throws Exception {
        Record record = reader.open("a,b,c\n1,2,3").nextRecord(true, false);

        record.setValue("a", "changed");
        record.setValue("added", 4);
        record.remove(record.getSchema().getField(1));

        assertThat(record.toMap()).containsExactlyEntriesOf(row("a", "changed", "c", "3", "added", 4));
    }

    @ParameterizedTest
    @CsvSource({
        "Quote Character, ab, is not one character",
        "Value Separator, \", must differ",
        "Character Set, klingon, is not known",
        "Lines to Skip, -1, Lines to Skip value [-1]",
        "Date Format, YYYY-MM-DD, does not describe a whole date",
        "Timestamp Format, yyyy-MM-dd hh:mm, does not describe a whole timestamp"
    })
    void isInvalidWithABadSetting(String property, String value, String problem) {

        assertThat(reader.with(property, value).problems()).contains(problem);
    }
}
