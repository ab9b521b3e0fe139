import { findProgram } from '../support/programs';

export const MAVEN = [{ present: findProgram('mvn'), otherwise: 'mvn is not on PATH: install Maven.' }];
export const GRADLE = [{ present: findProgram('gradle'), otherwise: 'gradle is not on PATH: install Gradle.' }];
/** A first build downloads its plugins. */
export const BUILD_MILLISECONDS = 900_000;
/** A build that runs for seconds gains nothing from the optimizing compiler. */
export const QUICK_JVM = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';

export const dependency = (group: string, name: string, version: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
export const JUNIT_4 = dependency('junit', 'junit', '4.13.2');

export const pom = (name: string, content: string, surefire = '', plugins = '') => `<project>
  <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  ${content}
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version><configuration>${surefire}</configuration></plugin>
    ${plugins}
  </plugins></build>
</project>`;
