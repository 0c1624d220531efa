package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.util.List;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeletesTest extends DimensionContract {
    @BeforeEach
    void markOperations() {
        loader.with("Operation Field", "op").with("Null Values", "keep");
    }

    /** Loads changes of the form {@code id,day,operation,city,tier}. */
    private MockFlowFile apply(String... changes) {
        return loader.succeed("id,at,op,city,tier", dated(changes));
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
    void returningKeyInheritsNothingInAnyOrderOfArrival(String order) {
        List<String> changes = List.of("k,1,I,Oslo,A", "k,3,D,,", "k,5,I,Bodo,");

        order.chars().forEach(digit -> apply(changes.get(digit - '0')));

        assertThat(history()).containsExactly("k 1-3|Oslo|A", "k 5-|Bodo|null");
    }

    @Test
    void spellingsOfChangeFeedsAreKnownAndOthersAreBad() {
        loader.rejecting();

        MockFlowFile load = apply(
                "a,1,c,x,",
                "a,2,d,,",
                "b,1,r,x,",
                "b,2,u,y,",
                "b,3,DELETE,,",
                "c,1,INSERT,x,",
                "c,2,SQL COMPUPDATE,y,",
                "d,1,false,x,",
                "d,2,true,,",
                "c,3,t,,",
                "c,3,PK UPDATE,z,",
                "c,3,,z,");

        assertThat(counts(load)).isEqualTo("12 in: 9 loaded, 0 unchanged, 3 rejected");
        assertThat(history("city")).containsExactly("a 1-2|x", "b 1-2|x", "b 2-3|y", "c 1-2|x", "c 2-|y", "d 1-2|x");
    }

    @Test
    void meaningOfNullMustBeChosen() {
        loader.runner.removeProperty("Null Values");

        loader.runner.assertNotValid();
    }

    @Test
    void deleteInTheFirstUnitEmptiesOnlyAStoredVersionWhichAReturnFillsAgain() {
        apply("stored,2,I,Oslo,A");
        apply("stored,2 09:00:00,D,,", "new,2,I,Oslo,A", "new,2 09:00:00,D,,");
        assertThat(history("sk")).containsExactly("stored 2-2|1");

        apply("stored,2 10:00:00,I,Bodo,");

        assertThat(history("sk, city, tier")).containsExactly("stored 2-|1|Bodo|null");
    }

    @Test
    void deleteOfAKeyThatIsNotLiveIsUnchanged() {
        assertThat(counts(apply("k,1,I,Oslo,", "k,2,D,,", "k,3,D,,", "other,3,D,,")))
                .isEqualTo("4 in: 2 loaded, 2 unchanged, 0 rejected");
    }

    @Test
    void lateDeleteReturnsLaterVersionsToTheDefaults() {
        schema.execute("ALTER TABLE dim ALTER tier SET DEFAULT 'basic'");
        apply("k,1,I,Oslo,gold", "k,5,U,Bodo,");

        apply("k,3,D,,");

        assertThat(history()).containsExactly("k 1-3|Oslo|gold", "k 5-|Bodo|basic");
    }

    @Test
    void deleteThatOvertookItsInsertIsForgottenWithTheTable() {
        apply("k,3,D,,", "other,1,I,x,");
        schema.execute("TRUNCATE dim");

        apply("k,1,I,Oslo,");

        assertThat(history("city")).containsExactly("k 1-|Oslo");
    }

    @Test
    void valueThatDebeziumLeftOutKeepsTheStoredOne() {
        loader.with("Null Values", "overwrite");

        apply("k,1,c,long text,A", "k,2,u,__debezium_unavailable_value,");

        assertThat(history()).containsExactly("k 1-2|long text|A", "k 2-|long text|null");
    }

    @Test
    void numericTimeNeedsItsUnit() {
        String event = json("{'id':'k','at':1740877200000,'op':'c','city':'Oslo'}");
        assertThat(loader.readingJson().failure(event)).contains("set Effective Time Unit");
        assertThat(loader.with("Effective Time Unit", "seconds").failure(event)).contains("[1740877200000]");

        loader.with("Effective Time Unit", "millis").succeed(event);

        assertThat(history("city")).containsExactly("k 2-|Oslo");
    }

    @Test
    void deleteThatWouldPassForAnOpenEndIsBad() {
        loader.rejecting();

        apply("k,1,I,Oslo,", "k,2205-03-02,D,,");

        assertThat(loader.rejected()).singleElement().asString().contains("open end");
    }

    @Test
    void currentFlagEndsWithTheDelete() {
        schema.execute("ALTER TABLE dim ADD is_current boolean");
        loader.with("Current Flag Column", "is_current");
        apply("k,1,I,Oslo,");

        apply("k,2,D,,");

        assertThat(history("is_current")).containsExactly("k 1-2|false");
    }
}
