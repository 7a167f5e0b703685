import { Body, Controller, Get, Module, NotFoundException, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiProperty } from '@nestjs/swagger';
import { InjectRepository, TypeOrmModule } from '@nestjs/typeorm';
import { IsString, MaxLength } from 'class-validator';
import { Column, Entity, PrimaryGeneratedColumn, Repository } from 'typeorm';

/** Etterprov has cases too, with a table and an OpenAPI schema. Neither gets in this one's way. */
@Entity('cases')
class Case {
  @PrimaryGeneratedColumn() @ApiProperty() id!: number;
  @Column() @ApiProperty() title!: string;
}

class NewCase {
  @IsString() @MaxLength(80) @ApiProperty() title!: string;
}

@Controller('cases')
class CasesController {
  constructor(@InjectRepository(Case) private readonly cases: Repository<Case>) {}

  @Post()
  create(@Body() body: NewCase): Promise<Case> {
    return this.cases.save(body);
  }

  @Get(':id')
  @ApiOkResponse({ type: Case })
  async get(@Param('id') id: number): Promise<Case> {
    const found = await this.cases.findOneBy({ id });
    if (!found) throw new NotFoundException();
    return found;
  }
}

@Module({ imports: [TypeOrmModule.forFeature([Case])], controllers: [CasesController] })
export class CasesModule {}
