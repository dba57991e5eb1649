import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Injectable } from './injectable';

@Injectable()
class Inner {}

@Injectable()
class Outer {
  constructor(readonly inner: Inner) {}
}

@Module({ providers: [Inner, Outer] })
class Root {}

it("has Nest resolve a class's dependencies", async () => {
  const app = await NestFactory.createApplicationContext(Root, { logger: false, abortOnError: false });
  expect(app.get(Outer).inner).toBe(app.get(Inner));
  await app.close();
});
