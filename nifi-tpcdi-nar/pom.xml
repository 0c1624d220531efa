<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.nifitpcdi</groupId>
    <artifactId>nifi-tpcdi</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-tpcdi-nar</artifactId>
  <packaging>nar</packaging>
  <description>The NAR that goes into NiFi</description>

  <properties>
    <!-- No Java here, and the formatter would resolve all of the NARs' dependencies. -->
    <spotless.skip>true</spotless.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.nifitpcdi</groupId>
      <artifactId>nifi-tpcdi-processors</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.nifi</groupId>
      <artifactId>nifi-standard-services-api-nar</artifactId>
      <version>${nifi.version}</version>
      <type>nar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The NAR plugin packs whatever earlier builds left here, which after an upgrade is two versions of a library. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.nifi</groupId>
        <artifactId>nifi-nar-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
