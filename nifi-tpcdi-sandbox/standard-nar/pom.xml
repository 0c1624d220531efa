<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.nifitpcdi</groupId>
    <artifactId>nifi-tpcdi-sandbox</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-tpcdi-standard-nar</artifactId>
  <packaging>nar</packaging>
  <description>NiFi's stock processors, whose own NARs are not in the Maven repository</description>

  <properties>
    <!-- No Java here, and the formatter would resolve all of the NARs' dependencies. -->
    <spotless.skip>true</spotless.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Marks what the parent NAR supplies as provided. -->
      <dependency>
        <groupId>org.apache.nifi</groupId>
        <artifactId>nifi-standard-shared-bom</artifactId>
        <version>${nifi.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.nifi</groupId>
      <artifactId>nifi-standard-shared-nar</artifactId>
      <version>${nifi.version}</version>
      <type>nar</type>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.nifi</groupId>
      <artifactId>nifi-standard-processors</artifactId>
      <version>${nifi.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.nifi</groupId>
      <artifactId>nifi-update-attribute-processor</artifactId>
      <version>${nifi.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.nifi</groupId>
        <artifactId>nifi-nar-maven-plugin</artifactId>
        <configuration>
          <skipDocGeneration>true</skipDocGeneration>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
