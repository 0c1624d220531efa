package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.format.ReaderFixture.endless;
import static org.nifitpcdi.format.ReaderFixture.row;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlChangeReaderTest {
    private final ReaderFixture reader = new ReaderFixture(new XmlChangeReader())
            .with("Record Element", "Change")
            .with("Repeating Element", "Phone")
            .with("phone", "Phone/Number")
            .with("id", "@id")
            .with("email", "Email")
            .with("address", "Address")
            .with("city", "Address/City");

    private static String change(String content) {
        return "<All xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>\n<Change>" + content + "</Change></All>";
    }

    @Test
    void tellsEmptyFromAbsent() throws Exception {
        assertThat(reader.rows("<All><Change id=''><Email/></Change><Change id='2'/></All>"))
                .containsExactly(
                        row("email", null, "id", null, "cleared_fields", "email,id"),
                        row("id", "2", "cleared_fields", null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<Email></Email>",
                "<Email xsi:nil='true'/>",
                "<Email xsi:nil='1'> </Email>",
                "<Email><!-- none --></Email>"
            })
    void clearsAFieldInEverySpellingOfEmpty(String element) throws Exception {
        assertThat(reader.with("Cleared Fields Field", "gone").rows(change(element)))
                .containsExactly(row("email", null, "gone", "email"));
    }

    @Test
    void keepsTextAsItIs() throws Exception {
        assertThat(reader.rows(change(
                        "<Email> a&amp;<![CDATA[<b>]]><!-- c -->&#233; </Email><Address><City> </City></Address>")))
                .containsExactly(row("email", " a&<b>é ", "city", " ", "cleared_fields", null));
    }

    @Test
    void clearsAGroupOnlyWhenItHasNoChildren() throws Exception {
        assertThat(reader.rows(change("<Address>\n</Address>")))
                .containsExactly(row("address", null, "cleared_fields", "address"));
        assertThat(reader.rows(change("<Address> <City/> </Address>")))
                .containsExactly(row("city", null, "cleared_fields", "city"));
    }

    @Test
    void givesARecordForEachRepeat() throws Exception {
        String content = """
                <All>
                  <Change>
                    <Phone><Number>1</Number></Phone><Phone><Number/></Phone><Phone/>
                    <Email>after</Email>
                  </Change>
                  <Change id="2"/>
                </All>""";

        assertThat(reader.with("Record Number Field", "n").rows(content))
                .containsExactly(
                        row("email", "after", "phone", "1", "cleared_fields", null, "n", 1L),
                        row("email", "after", "phone", null, "cleared_fields", "phone", "n", 1L),
                        row("email", "after", "cleared_fields", null, "n", 1L),
                        row("id", "2", "cleared_fields", null, "n", 2L));
        assertThat(reader.lines(content)).containsExactly(2L, 2L, 2L, 6L);
        assertThat(reader.open(content).getSchema().getFieldNames())
                .containsExactly("address", "city", "email", "id", "phone", "cleared_fields", "n");
    }

    @Test
    void findsRecordsAtAnyDepthWhateverTheirNamespace() throws Exception {
        String content =
                "<a:All xmlns:a='urn:a' v='1'><a:Body><Change xmlns='urn:b' a:id='1'/></a:Body><Body/><Body><Change id='2'/></Body></a:All>";

        assertThat(reader.with("Record Element", "${path}")
                        .attribute("path", "x:Body/Change")
                        .rows(content))
                .extracting(row -> row.get("id"))
                .containsExactly("1", "2");
    }

    @Test
    void takesEveryChildOfTheRootByDefault() throws Exception {
        assertThat(new ReaderFixture(new XmlChangeReader()).with("text", ".").rows("<All><A>1</A><B>2</B></All>"))
                .extracting(row -> row.get("text"))
                .containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<Address><Zip><A/></Zip></Address> | element [Address/Zip]",
                "<Phone kind=\"home\"/> | attribute [Phone/@kind]",
                "<Phone>555</Phone> | the text of [Phone]",
                "<Address>Main St<City>Oslo</City></Address> | the text of [Address]"
            })
    void dropsUnmappedContentOnlyOnRequest(String content, String what) throws Exception {
        String document = change(content + "<Email>e</Email>");

        assertThat(reader.error(document))
                .startsWith("Line 2: no field maps " + what)
                .contains("Unmapped Content");
        assertThat(reader.with("Unmapped Content", "ignore").rows(document))
                .extracting(row -> row.get("email"))
                .containsExactly("e");
    }

    @Test
    void isNeverSilentlyEmpty() throws Exception {
        assertThat(reader.rows("<All/>")).isEmpty();
        assertThat(reader.error("")).startsWith("Line 1: the document is empty or cut short");
        assertThat(reader.error("<All><Header/><Change/></All>")).contains("element [Header]", "Record Element");
        assertThat(reader.with("Unmapped Content", "ignore").rows("<All><Header><Change/></Header><Change/></All>"))
                .hasSize(1);
        assertThat(reader.error("<All><change/></All>")).contains("element [change]", "no record", "Record Element");
    }

    @Test
    void refusesValuesThatContradictEachOther() {
        assertThat(reader.error(change("<Email>a</Email><Email>b</Email>"))).startsWith("Line 2: [Email] occurs twice");
        assertThat(reader.error(change("<Phone><Number/><Number/></Phone>")))
                .startsWith("Line 2: [Phone/Number] occurs twice");
        assertThat(reader.error(change("<Email xsi:nil='true'>a</Email>"))).contains("is nil but holds [a]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<All>\n<Change/>",
                "<All>\n<Change><Email>a",
                "<All>\n<Change></All>",
                "<All/>\n<All/>",
                "<All>\n<Change id='&x;'/></All>",
                "\n"
            })
    void givesTheLineOfMalformedXml(String content) {
        assertThat(reader.error(content)).startsWith("Line 2: ");
    }

    @Test
    void refusesADtd() {
        assertThat(reader.error("<!DOCTYPE All [<!ENTITY x 'y'>]>" + change("<Email>&x;</Email>")))
                .startsWith("Line 1: a DTD is not allowed");
    }

    @Test
    void decodesAsDeclaredOrAsSet() throws Exception {
        String content = change("<Email>zoë</Email>");
        List<Map<String, Object>> expected = List.of(row("email", "zoë", "cleared_fields", null));

        assertThat(reader.rows("\uFEFF" + content)).isEqualTo(expected);
        assertThat(reader.rows(content.getBytes(StandardCharsets.UTF_16))).isEqualTo(expected);
        assertThat(reader.error("<?xml version='1.0' encoding='klingon'?>" + content))
                .contains("Unsupported encoding: klingon");
        assertThat(reader.rows(("<?xml version='1.0' encoding='ISO-8859-1'?>" + content)
                        .getBytes(StandardCharsets.ISO_8859_1)))
                .isEqualTo(expected);
        assertThat(reader.error(content.getBytes(StandardCharsets.ISO_8859_1))).contains("Character Set");
        assertThat(reader.error(
                        ("<?xml version='1.0' encoding='Shift_JIS'?>" + content).getBytes(StandardCharsets.ISO_8859_1)))
                .contains("Character Set");
        assertThat(reader.with("Character Set", "windows-1252").rows(content.getBytes(StandardCharsets.ISO_8859_1)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | <A> | Depth limit (100)",
                "<Email> | x | 8000000 characters",
                "<Email><![CDATA[ | x | 8000000 characters",
                "<Email id=\" | x | attribute size",
                "'' | <Phone/> | more than 1000000 times",
                "<!-- | x | 4000000 bytes",
                "<A | x | 4000000 bytes"
            })
    void refusesInputPastTheLimits(String start, String unit, String problem) {
        assertThat(reader.with("Unmapped Content", "ignore").error(endless("<All><Change>" + start, unit)))
                .contains("Line 1", problem);
    }

    @ParameterizedTest
    @CsvSource({
        "x, /Email, has the path",
        "x, @id/A, has the path",
        "x, Phone[1], has the path",
        "x, ../A, has the path",
        "x, Email, have the same path",
        "'x,y', A, has a comma",
        "cleared_fields, A, given twice",
        "Repeating Element, Fax, on the path of no field",
        "Record Element, @id, is an attribute"
    })
    void isInvalidWithABadPath(String property, String value, String problem) {
        assertThat(reader.with(property, value).problems()).contains(problem);
    }
}
