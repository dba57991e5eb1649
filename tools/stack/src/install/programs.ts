import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cisPath } from '../paths';
import { ensureCondaEnvironment } from './conda';
import { ensureInstalled, runInstaller } from './ensure-installed';

export const KAFKA_VERSION = '4.4.0';

const SERVER_PACKAGES = ['temporalio-cli=1', 'minio-server=2025', 'openjdk=21', 'maven=3'];
const SYSTEM_TRUST_STORES = ['/etc/ssl/certs/java/cacerts', '/etc/pki/java/cacerts'];
const KAFKA_POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>kafka</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${KAFKA_VERSION}</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
  </dependencies>
</project>`;

let serverPrefix: Promise<string> | undefined;

async function serverPath(path: string): Promise<string> {
  serverPrefix ??= ensureCondaEnvironment('servers', SERVER_PACKAGES);
  return join(await serverPrefix, path);
}

export function ensureProgram(name: 'temporal' | 'minio' | 'java'): Promise<string> {
  return serverPath(`bin/${name}`);
}

export async function ensureSeaweed(): Promise<string> {
  return join(await ensureCondaEnvironment('seaweedfs', ['seaweedfs=4.18']), 'bin/weed');
}

/** Fetches Kafka's jars from Maven Central and returns the class path. */
export async function ensureKafka(): Promise<string> {
  const [maven, javaHome] = await Promise.all([serverPath('bin/mvn'), serverPath('lib/jvm')]);
  const directory = cisPath('kafka');
  // This JDK has its own list of authorities, which lacks those that an organisation adds to its machines.
  const trustStore = SYSTEM_TRUST_STORES.filter((file) => existsSync(file)).slice(0, 1);
  await ensureInstalled({
    directory,
    label: `Apache Kafka ${KAFKA_VERSION} from Maven Central`,
    recipe: KAFKA_POM,
    async install() {
      await mkdir(directory);
      await writeFile(join(directory, 'pom.xml'), KAFKA_POM);
      await runInstaller({
        name: 'kafka',
        command: maven,
        args: [
          '--batch-mode',
          '--strict-checksums',
          `--file=${join(directory, 'pom.xml')}`,
          `-Dmaven.repo.local=${join(directory, 'repository')}`,
          '-DincludeScope=runtime',
          '-DoutputDirectory=libs',
          'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies',
        ],
        env: {
          JAVA_HOME: javaHome,
          MAVEN_OPTS: [
            '-XX:TieredStopAtLevel=1',
            ...trustStore.map((file) => `-Djavax.net.ssl.trustStore=${file}`),
            process.env.MAVEN_OPTS,
          ].join(' '),
        },
      });
    },
  });
  return join(directory, 'libs', '*');
}
